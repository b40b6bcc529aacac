// Things that happen to one owner's state while another's is in use.
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/base/time';
import { gapsOf, linksOn, NO_LIMITS, Simulation } from '../support/simulation';

const SHARED = { rules: [{ pattern: '*.x', shared: true }] };

test('a signed link can be paused any number of times, though its address runs out each time', () => {
  const serve = ({ host, path, at }) => {
    if (host === 'x') return { to: `http://cdn/f?at=${at}` };
    return at - Number(path.split('=')[1]) > MINUTE ? { status: 403 } : { ms: 10 * MINUTE };
  };
  const sim = new Simulation({ serve }).add(['http://x/f']);
  for (let nth = 0; nth < 8; nth++) {
    sim.run(sim.now + MINUTE).onLink(0, 'pause');
    sim.run(sim.now + HOUR).onLink(0, 'resume');
  }
  expect(sim.effects.filter(({ kind }) => kind === 'discard')).toEqual([]);
  expect(sim.run().statuses()).toEqual(['saved']);
});

test('a robots.txt that fails on the second day leaves its Crawl-delay standing', () => {
  const sim = new Simulation({ robots: ({ at }) => (at < DAY ? { crawlDelayMs: 30_000 } : { kind: 'failed' }) });
  sim
    .add(linksOn('x', 3))
    .run(DAY + HOUR)
    .add(linksOn('x', 3))
    .run();
  expect(gapsOf(sim.requests.slice(4))).toEqual([30_000, 30_000, 30_000]);
});

test('cancelling a listing under way cancels nothing else', () => {
  const serve = ({ path }) => (path === '/dir/' ? { ms: 200, lists: linksOn('x', 3) } : {});
  const statusesAfter = (ms) =>
    new Simulation({ serve })
      .add(['http://x/dir/', 'http://x/a'], { take: 'listed' })
      .run(ms)
      .onLink(0, 'cancel')
      .run()
      .statuses();
  expect(statusesAfter(199)).toEqual(['cancelled', 'saved']);
  expect(statusesAfter(200)).toEqual(['listing', 'saved', 'saved', 'saved', 'saved']);
});

test.each([0, 12 * HOUR])('a cancelled batch stays so when another meets a 403 %i ms later', (laterMs) => {
  const sim = new Simulation({ serve: () => ({ status: 403 }) }).add(linksOn('x', 9)).run(1600).onBatch('cancel');
  const before = sim.statuses();
  sim
    .run(sim.now + laterMs)
    .add(['http://x/other'])
    .run();
  expect([before.filter((status) => status === 'forbidden').length, sim.statuses()]).toEqual([4, before]);
});

test('cancelling a ZIP that could not be saved tries it again', () => {
  const outcomes = [{ kind: 'trouble', trouble: 'diskFull' }];
  const sim = Object.assign(new Simulation(), { write: () => outcomes.shift() });
  sim.add(linksOn('x', 9), { saveAs: 'zip' }).run(1200).onBatch('saveNow').run().onBatch('cancel').run();
  expect(sim.view().batches[0]).toMatchObject({
    state: 'ended',
    archives: ['a.zip'],
    progress: { done: 3, cancelled: 6 },
  });
  expect(sim.onBatch('saveNow').run().view().batches[0].state).toBe('ended');
});

test('a new shared rule keeps a pause', () => {
  const sim = new Simulation().add(linksOn('a.x', 3)).run(100).onHost('a.x', 'pause').change(SHARED).run();
  expect([sim.requests.length, sim.row('*.x').standing]).toEqual([1, { state: 'paused' }]);
  expect(sim.onHost('*.x', 'resume').run().change({ rules: [] }).add(linksOn('a.x', 1)).run().requests).toHaveLength(4);
});

test.each([
  ['a spent quota', { headers: { 'ratelimit-remaining': 0, 'ratelimit-reset': 60 } }],
  ['a Retry-After that is on its way', { ms: 200, status: 429, headers: { 'retry-after': 60 } }],
])('a new shared rule keeps %s', (_, first) => {
  const sim = new Simulation({ serve: ({ nth }) => (nth === 1 ? first : {}) }).add(linksOn('a.x', 3));
  expect(sim.run(100).change(SHARED).run().starts()[1]).toBeGreaterThanOrEqual(MINUTE);
});

test('many hosts that lead to one slow host are each looked at a few times only', () => {
  const looksFor = (hosts) => {
    const serve = ({ host, path }) => (host === 'cdn' ? { ms: 50 } : { to: `http://cdn${path}?${host}` });
    const sim = new Simulation({ settings: { ...NO_LIMITS, rules: [{ pattern: 'cdn', minGapMs: 100 }] }, serve });
    let looks = 0;
    // The gate of a host reads the settings once or twice.
    const counted = new Proxy(sim.queue.settings, {
      get: (settings, name) => (name === 'maxGapMs' && looks++, settings[name]),
    });
    sim.tell({ kind: 'settings', settings: counted });
    sim.add(Array.from({ length: hosts }, (_, nth) => linksOn(`h${nth}`, 5)).flat()).run();
    expect(sim.view().batches[0].progress.done).toBe(5 * hosts);
    return looks;
  };
  expect(looksFor(400)).toBeLessThan(5 * looksFor(100));
});

test('a signed address that is always stale by its turn is used in the end', () => {
  const serve = ({ host, path }) =>
    host === 's' ? { to: 'http://t/a' } : path === '/a' ? { to: 'http://t/f?sig' } : {};
  const sim = new Simulation({ settings: { rules: [{ pattern: 't', minGapMs: 15_000 }] }, serve }).add(['http://s/1']);
  expect([sim.run(HOUR).statuses(), sim.requests.length]).toEqual([['saved'], 9]);
});

test('a hold does not outlive its links, however long the next batch takes to come', () => {
  const sim = new Simulation({ serve: ({ at }) => ({ status: at < DAY ? 403 : 200 }) }).add(linksOn('x', 9));
  sim
    .run()
    .onBatch('cancel')
    .run(30 * DAY)
    .tell({ kind: 'time' });
  expect(sim.add(['http://x/new']).run().statuses(2)).toEqual(['saved']);
});

test('a cancel during a save outlives the worker', () => {
  const sim = new Simulation({ saveMs: 100 }).add(['http://x/a'], { saveAs: 'zip' }).run(50).onBatch('discard');
  expect(sim.restart().run().view().batches[0]).toMatchObject({ archives: [], progress: { cancelled: 1 } });
});
