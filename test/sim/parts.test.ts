import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/core/base/time';
import { admitted, gapsOf, linksOn, Simulation } from '../support/simulation';

const partsOn = (host, count) => (url) => linksOn(host, count).map((part) => `${part}-of-${url.split('/').at(-1)}`);
const pagesOf = (sim) => sim.results.filter(({ file }) => file?.copy);

test('parts keep a fifth of the gap, are fetched once for all pages, and are in no count', () => {
  const sim = new Simulation()
    .withParts((url) => ['http://x/shared', `${url}.png`])
    .add(linksOn('x', 2))
    .run();
  expect(sim.requests.map(({ path, at }) => [path, at])).toEqual([
    ['/0', 0],
    ['/shared', 100],
    ['/0.png', 200],
    ['/1', 700],
    ['/1.png', 800],
  ]);
  expect([sim.view().batches[0].size, sim.view().batches[0].progress.done, sim.row('x').progress.done]).toEqual([
    2, 2, 2,
  ]);
  expect(new Set(sim.effects.filter(({ kind }) => kind === 'discard').map(({ id }) => id)).size).toBe(5);
});

test.each([
  ['a rule', { settings: { rules: [{ pattern: 'cdn', minGapMs: 2000 }] } }],
  ['Crawl-delay', { robots: () => ({ crawlDelayMs: 2000 }) }],
  [
    'a penalty',
    { serve: ({ host, nth }) => (host === 'cdn' && nth < 3 ? { status: 429, headers: { 'retry-after': 2 } } : {}) },
  ],
])('%s applies to parts in full', (_, given) => {
  const sim = new Simulation(given).withParts(partsOn('cdn', 3)).add(['http://x/0']).run();
  expect([gapsOf(sim.to('cdn')).slice(0, 2), sim.statuses()[0]]).toEqual([[2000, 2000], 'saved']);
});

test.each([
  ['refuses connections', { fault: 'network' }],
  ['never answers', { fault: 'timeout', ms: 10 * SECOND }],
  ['always says 503', { status: 503 }],
  ['shows a bot check', { headers: { 'cf-mitigated': 'challenge' } }],
  ['forbids all', { status: 403 }],
])('a host of parts that %s delays pages by seconds, and holds nothing', (_, reply) => {
  let isMended = false;
  const sim = new Simulation({ serve: ({ host }) => (host === 'cdn' && !isMended ? reply : {}) });
  sim.withParts(partsOn('cdn', 5)).add(linksOn('x', 20)).run();
  expect(pagesOf(sim).at(-1).at).toBeLessThan(25 * SECOND);
  expect(sim.view()).toMatchObject({
    batches: [{ state: 'ended', tally: { partial: 20 } }],
    hostCounts: { needsYou: 0 },
  });
  isMended = true;
  expect(sim.onBatch('retry', { cause: 'partial' }).run().view().batches[0].tally).toMatchObject({
    partial: 0,
    saved: 20,
  });
});

test('pages finish one after another, though their parts are slow', () => {
  const sim = new Simulation().withParts(partsOn('cdn', 50)).add(linksOn('x', 100)).run(MINUTE);
  expect([pagesOf(sim).length > 8, sim.to('x').length - pagesOf(sim).length]).toEqual([true, 4]);
});

test('a page is not lost or fetched again when the worker ends, at whatever moment', () => {
  for (let at = 50; at < 2500; at += 130) {
    const sim = new Simulation({ saveMs: 20 })
      .withParts(partsOn('cdn', 4))
      .add(linksOn('x', 3))
      .run(at)
      .restart()
      .run();
    expect([sim.view().batches[0].tally.saved, sim.requests.length]).toEqual([3, 15]);
  }
});

test('a cancel stops the parts too', () => {
  const sim = new Simulation().withParts(partsOn('cdn', 50)).add(['http://x/0']).run(250).onLink(0, 'cancel').run();
  expect([sim.requests.length, sim.view().batches[0].state]).toEqual([4, 'ended']);
});

test('a crawl stops at its bound, and goes on with one click', () => {
  const finds = ({ path }) => admitted([1, 2].map((nth) => `http://x${path}${nth}`));
  const serve = (request) => ({ answer: { kind: 'passed', as: 'listing', finds: finds(request) } });
  const crawl = (bounds) => new Simulation({ serve }).add(['http://x/0'], { take: 'site', ...bounds }).run();
  const counts = (sim) => [sim.requests.length, sim.view().batches[0].tally.beyond];
  expect([counts(crawl({ mostLinks: 5 })), counts(crawl({ mostLinks: 5 }).onBatch('goOn').run())]).toEqual([
    [5, 6],
    [10, 11],
  ]);
});

test('pages are drawn one at a time', () => {
  const serve = ({ url, job }) =>
    job.url ? { ms: 3000 } : { answer: { kind: 'redirected', hop: { url, named: 'drawing' }, to: url } };
  const sim = new Simulation({ serve }).add(['http://a/', 'http://b/', 'http://c/']).run();
  expect(sim.requests.filter(({ job }) => job.url).map(({ at }) => at)).toEqual([500, 3500, 6500]);
});

test("what a drawn page asked of its host counts against that host's pace", () => {
  const serve = ({ url, job }) => {
    const capture = {
      redirects: job.redirects,
      reply: { url, status: 200, headers: {}, drawn: { requests: 30 } },
      size: 1,
      sha256: url,
    };
    if (url.endsWith('1')) return {};
    return {
      answer: job.url
        ? { kind: 'delivered', capture }
        : { kind: 'redirected', hop: { url, named: 'drawing' }, to: url, unsent: true },
    };
  };
  const sim = new Simulation({ serve }).add(linksOn('x', 2)).run();
  expect(gapsOf(sim.to('x')).at(-1)).toBe(500 + 30 * 100);
});
