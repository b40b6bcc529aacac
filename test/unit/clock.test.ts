import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../../src/background/clock';
import { HOUR } from '../../src/core/base/time';
import { linksOn, Simulation } from '../support/simulation';

beforeEach(() => vi.useFakeTimers({ now: 1e12 }));
afterEach(() => vi.useRealTimers());

test('a system clock that is set back stalls nothing, now or after a restart', () => {
  const clock = new Clock();
  const start = clock.now();
  vi.setSystemTime(start - 5 * HOUR);
  vi.advanceTimersByTime(700);
  expect(clock.now()).toBe(start + 700);

  vi.setSystemTime(start - 9 * HOUR);
  const restarted = new Clock(clock.state);
  expect(restarted.now()).toBe(start + 700);
  vi.advanceTimersByTime(300);
  expect(restarted.now()).toBe(start + 1000);
});

test('time asleep counts, and brings no burst', () => {
  const clock = new Clock();
  const start = clock.now();
  vi.setSystemTime(start + 8 * HOUR);
  expect(clock.now()).toBe(start + 8 * HOUR);

  const sim = new Simulation().add(linksOn('x', 4)).run(100);
  sim.now = 8 * HOUR;
  expect(sim.tell({ kind: 'time' }).run().starts()).toEqual([0, 8 * HOUR, 8 * HOUR + 500, 8 * HOUR + 1000]);
});
