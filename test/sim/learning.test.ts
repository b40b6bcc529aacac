import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/base/time';
import { median } from '../bench/measure';
import { bucket, FAMILIES, serveWith } from '../support/limiters';
import { floorsOf, trial } from '../support/pace-trial';
import { gapsOf, linksOn, NO_LIMITS, Simulation } from '../support/simulation';

test.each(Object.entries(FAMILIES))('%s: few refusals, near the ideal time, and no link lost', (family, draw) => {
  const trials = Array.from({ length: 15 }, (_, nth) =>
    trial({ draw, seed: 3000 + nth, files: 1000, retryAfter: nth % 2 === 1 }),
  );
  expect(median(trials.map(({ refusals }) => refusals))).toBeLessThanOrEqual(floorsOf(family).refusals);
  // So few seeds scatter more than the benchmark's sixty.
  expect(median(trials.map(({ time }) => time))).toBeLessThanOrEqual(1.03 * floorsOf(family).time);
  expect(trials.filter(({ lost }) => lost > 0)).toEqual([]);
});

function limited(gapMs, settings = {}) {
  const { serve, tally } = serveWith(bucket(3, gapMs), 1, false);
  return Object.assign(new Simulation({ settings: { learn: true, ...settings }, serve }), { tally });
}

test("the row names the learned pace, which stays between the user's minimum and maximum", () => {
  const sim = limited(2000).add(linksOn('x', 300)).run();
  expect(sim.row('x').source).toBe('learned');
  expect(sim.row('x').floorMs / 2000).toBeCloseTo(1, 0.7);
  expect(sim.change({ maxGapMs: 1000 }).row('x').floorMs).toBe(1000);
  expect(sim.change({ minGapMs: 5000 }).row('x')).toMatchObject({ floorMs: 5000, source: 'minimum' });
  expect(sim.change({ minGapMs: 500, learn: false }).row('x').floorMs).toBe(500);
});

test('it carries over to a later batch and a restarted worker, and the time between teaches nothing', () => {
  const first = limited(2000).add(linksOn('x', 300)).run();
  const record = structuredClone(first.queue.host('x').record);
  const { serve, tally } = serveWith(bucket(3, 2000), 2, false);
  const sim = new Simulation({ settings: { learn: true }, serve, stored: { hosts: [record] } })
    .run(50 * HOUR)
    .add(linksOn('x', 200))
    .run();
  expect(tally.refusals).toBeLessThanOrEqual(2);
  expect(sim.now - 50 * HOUR).toBeLessThan(200 * 2000 * 1.05);
});

test('it comes back to the minimum when a limit is lifted', () => {
  const sim = limited((served) => (served < 200 ? 3000 : 0))
    .add(linksOn('x', 1500))
    .run();
  expect(gapsOf(sim.requests).at(-1)).toBeCloseTo(500);
});

test('it finds a fast limit from a minimum of zero', () => {
  const sim = limited(150, NO_LIMITS).add(linksOn('x', 2000)).run();
  expect(sim.tally.refusals).toBeLessThan(50);
  expect(sim.now).toBeLessThan(2000 * 150 * 1.2);
});
