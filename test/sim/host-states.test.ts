import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/base/time';
import { linksOn, Simulation } from '../support/simulation';

test('a host goes through the five states', () => {
  const sim = new Simulation({ settings: { downloadsAtOnce: 1 }, serve: () => ({ ms: 100 }) });
  expect(sim.state('b')).toEqual({ is: 'unknown' });
  expect(sim.add(['http://a/', ...linksOn('b', 2)]).state('b')).toEqual({ is: 'ready' });
  expect(sim.run(150).state('b')).toEqual({ is: 'inProcess' });
  expect(sim.run(250).state('b')).toEqual({ is: 'deferred', because: 'gap', until: 600 });
  expect(sim.run().state('b')).toEqual({ is: 'inactive' });
  expect(
    sim
      .run(DAY + HOUR)
      .tell({ kind: 'time' })
      .state('b'),
  ).toEqual({ is: 'unknown' });
  expect(sim.view().hosts).toEqual([]);
});

test('a ready host with a request running counts once', () => {
  const sim = new Simulation({ settings: { downloadsAtOnce: 1, adaptive: false }, serve: () => ({ ms: 5000 }) });
  sim.add(linksOn('a', 2)).run(1000);
  expect([sim.state('a'), sim.row('a').running]).toEqual([{ is: 'ready' }, 1]);
  expect(sim.view().hostCounts).toEqual({ needsYou: 0, working: 1, deferred: 0, paused: 0, inactive: 0 });
});

test('of several waits, the latest is the reason', () => {
  const sim = new Simulation({ settings: { backoffMs: 8000 }, serve: () => ({ status: 500 }) })
    .add(['http://a/'])
    .run(100);
  expect(sim.state('a')).toMatchObject({ is: 'deferred', because: 'backoff' });
  expect(sim.change({ minGapMs: 20_000 }).state('a')).toEqual({ is: 'deferred', because: 'gap', until: 20_000 });
});

test('a host is not forgotten while a penalty stands, and its record outlives its row by 90 days', () => {
  const sim = new Simulation({ serve: () => ({ status: 429, headers: { 'retry-after': (3 * DAY) / 1000 } }) }).add([
    'http://a/',
  ]);
  const forgotten = [];
  sim.afterStep = (_, changes) => forgotten.push(...changes.forgottenHosts);
  const at = (days) =>
    sim
      .run(days * DAY)
      .tell({ kind: 'time' })
      .state('a').is;
  expect([at(2), at(4), at(90)]).toEqual(['inactive', 'unknown', 'unknown']);
  expect(forgotten).toEqual([]);
  at(92);
  expect(forgotten).toEqual(['a']);
});

test('the panel shows ordinary pacing as steadily working', () => {
  const sim = new Simulation({ serve: () => ({ ms: 100 }) }).add(linksOn('a', 9));
  for (let at = 0; at < 4000; at += 70) expect(sim.run(at).row('a').standing).toEqual({ state: 'working' });
});

test('the panel shows a penalty as deferred even while an earlier download runs', () => {
  const serve = ({ nth }) => (nth === 1 ? { ms: HOUR } : { status: 429, headers: { 'retry-after': 60 } });
  const sim = new Simulation({ settings: { adaptive: false }, serve }).add(linksOn('a', 2)).run(1000);
  expect(sim.row('a').standing).toEqual({ state: 'deferred', because: 'penalty', status: 429, until: 60_500 });
  expect(sim.view().hostCounts).toEqual({ needsYou: 0, working: 0, deferred: 1, paused: 0, inactive: 0 });
});

test('of more hosts than rows, those that throttle are shown, in their own order', () => {
  const sim = new Simulation({ serve: ({ host }) => (host === 'e' ? { status: 429 } : {}) });
  sim.add([...'abcde'].flatMap((host) => linksOn(host, 9))).run(100);
  expect(sim.view({ hosts: 3 }).hosts.map(({ key }) => key)).toEqual(['a', 'b', 'e']);
  expect(sim.view({ hostState: 'deferred' }).hosts.map(({ key }) => key)).toEqual(['e']);
});
