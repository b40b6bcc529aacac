import { describe, expect, test } from 'vitest';
import { HOUR } from '../../src/core/base/time';
import { linksOn, NO_LIMITS, Simulation } from '../support/simulation';

const wait = (seconds, status = 429) => ({ status, headers: { 'retry-after': seconds } });
const first =
  (reply) =>
  ({ nth }) =>
    nth === 1 ? reply : {};

describe('penalties', () => {
  test.each([429, 503, 403])(
    'Retry-After on a %i stops the host for exactly that long, and leaves the gap alone',
    (status) => {
      const sim = new Simulation({ serve: first({ ...wait(90, status), ms: 20 }) }).add(linksOn('x', 2)).run();
      expect(sim.starts()).toEqual([0, 90_020, 90_520]);
    },
  );

  test('Retry-After on a success means nothing', () => {
    expect(new Simulation({ serve: () => wait(60, 200) }).add(linksOn('x', 2)).run().starts()).toEqual([0, 500]);
  });

  test('other hosts go on', () => {
    const sim = new Simulation({ serve: ({ host, nth }) => (host === 'x' && nth === 1 ? wait(5) : {}) });
    expect(
      sim
        .add([...linksOn('x', 2), ...linksOn('y', 2)])
        .run()
        .starts('y'),
    ).toEqual([0, 500]);
  });

  test.each([
    [{ status: 429 }, 10_000],
    [wait(3), 10_000],
    [wait(30), 30_000],
    [{ fault: 'timeout' }, 10_000],
  ])('with a cooldown of 10 s, %j waits %i ms', (reply, waitMs) => {
    expect(
      new Simulation({ settings: { cooldownMs: 10_000 }, serve: first(reply) }).add(['http://x/']).run().starts(),
    ).toEqual([0, waitMs]);
  });

  test('a later penalty never shortens an earlier one, and requests leave it one by one', () => {
    const serve = ({ nth }) =>
      [
        { ...wait(60), ms: 1 },
        { ...wait(1), ms: 2 },
      ][nth - 1] ?? { ms: 100 };
    const sim = new Simulation({ settings: { ...NO_LIMITS, adaptive: false }, serve }).add(linksOn('x', 3)).run();
    expect(sim.starts()).toEqual([0, 0, 60_001, 60_101, 60_101]);
  });

  test('Resume leaves a penalty standing; only its confirmation ends it', () => {
    const sim = new Simulation({ serve: first(wait(600)) }).add(['http://x/']).run(1000);
    expect(sim.onHost('x', 'resume').run(2000).starts()).toEqual([0]);
    expect(sim.onHost('x', 'endPenalty').run().starts()).toEqual([0, 2000]);
  });

  test('throttle events come in two phases', () => {
    const event = { host: 'x', status: 503, retryAfterMs: 4000, penaltyMs: 6000 };
    const sim = new Simulation({ settings: { cooldownMs: 6000 }, serve: first(wait(4, 503)) })
      .add(linksOn('x', 2))
      .run();
    expect(sim.events).toEqual([
      { ...event, at: 0, phase: 'detected' },
      { ...event, at: 6000, phase: 'retryStarted' },
    ]);
  });
});

describe('a wait longer than the longest', () => {
  const overlong = () =>
    new Simulation({
      serve: ({ host, nth }) =>
        host === 'x' && nth === 2 ? wait(3 * 3600) : host === 'y' ? { to: 'http://x/hop' } : {},
    })
      .add(linksOn('x', 4))
      .run();

  test("fails the host's links at once, with the time it named", () => {
    const sim = overlong();
    expect(sim.statuses()).toEqual(['saved', 'rateLimited', 'rateLimited', 'rateLimited']);
    expect(sim.results.at(-1)).toMatchObject({ at: 500, failure: { until: 500 + 3 * HOUR } });
  });

  test('stands for new links and for redirects to the host', () => {
    const sim = overlong().add(['http://x/new', 'http://y/']).run();
    expect(sim.statuses(2)).toEqual(['rateLimited', 'rateLimited']);
    expect(sim.to('x')).toHaveLength(2);
  });

  test('also fails a link that was running, once it has to wait', () => {
    const serve = ({ nth }) => (nth === 1 ? { ms: 900, status: 500 } : wait(86_400));
    expect(new Simulation({ settings: { adaptive: false }, serve }).add(linksOn('x', 2)).run().statuses()).toEqual([
      'rateLimited',
      'rateLimited',
    ]);
  });

  test('is waited out after one click', () => {
    const sim = overlong().onBatch('retry', { cause: 'rateLimited' }).run();
    expect(sim.starts().slice(2)).toEqual([500, 1000, 1500].map((ms) => ms + 3 * HOUR));
    expect(new Set(sim.statuses())).toEqual(new Set(['saved']));
  });
});
