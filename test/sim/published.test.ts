import { expect, test } from 'vitest';
import { PUBLISHED } from '../../src/core/pace/published';
import { readPattern } from '../../src/core/settings/rules';
import { gapsOf, linksOn, NO_LIMITS, Simulation } from '../support/simulation';

const run = (host, settings, ms = 0) =>
  new Simulation({ settings, serve: () => ({ ms }) }).add(linksOn(host, 30)).run();
const leastGap = (sim) => Math.min(...gapsOf(sim.requests));

test.each([
  ['export.arxiv.org', 3000],
  ['arxiv.org', 3000],
  ['eutils.ncbi.nlm.nih.gov', 1000 / 3],
  ['www.loc.gov', 3000],
  ['de.wikipedia.org', 200],
  ['zenodo.org', 1800],
  ['web.archive.org', 1000],
  ['www.sec.gov', 100],
])('%s is kept a little under its published limit, with limits off too', (host, gapMs) => {
  const sim = run(host, NO_LIMITS);
  expect(leastGap(sim) / gapMs).toBeCloseTo(1.05, 2);
  expect(sim.row(host).source).toBe('published');
});

test('a published number of connections holds', () => {
  const sim = run('export.arxiv.org', { adaptive: false }, 10_000);
  expect(leastGap(sim)).toBe(10_000);
});

test('it never makes Mosey faster, and touches no other host', () => {
  expect(run('www.sec.gov', {}).row('www.sec.gov')).toMatchObject({ gapMs: 500, source: 'minimum' });
  expect(leastGap(run('notarxiv.org', NO_LIMITS))).toBe(0);
});

test("the user's rule overrides it", () => {
  const rules = [{ pattern: '*.wikimedia.org', minGapMs: 100 }];
  expect(leastGap(run('commons.wikimedia.org', { rules }))).toBe(100);
  const cap = (settings) => run('upload.wikimedia.org', settings).queue.host('upload.wikimedia.org').bytesPerSecond;
  expect([cap({}), cap({ rules })]).toEqual([3_125_000, 0]);
});

test.each(PUBLISHED)('$pattern is a pattern, and names its source', ({ pattern, source }) => {
  expect([readPattern(pattern), new URL(source).protocol]).toEqual([pattern, 'https:']);
});
