import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/core/base/time';
import { gapsOf, linksOn, Simulation } from '../support/simulation';

const one = (reply, settings = {}) => new Simulation({ settings, serve: () => reply }).add(['http://x/']).run();
const allSaved = (sim) => expect(new Set(sim.statuses())).toEqual(new Set(['saved']));

describe('retries', () => {
  const retried = [202, 408, 500, 502, 504, 520].map((status) => ({ status }));
  test.each([...retried, { fault: 'network' }, { fault: 'timeout' }, { fault: 'cut', reached: 0 }])(
    '%o uses up the retries',
    (reply) => {
      expect(one(reply).requests).toHaveLength(5);
    },
  );

  test.each([201, 204, 206, 300, 304, 400, 401, 403, 404, 410, 501, 505, 525, 526])(
    '%i is final, and no file',
    (status) => {
      const { requests, results } = one({ status });
      expect(requests).toHaveLength(1);
      expect(results[0].failure.status).toBe(status);
    },
  );

  test('backoff doubles up to its ceiling, with jitter', () => {
    const gaps = gapsOf(one({ status: 500 }, { retries: 8 }).requests);
    [1, 2, 4, 8, 16, 32, 60, 60].forEach((seconds, nth) => {
      expect(gaps[nth]).toBeGreaterThanOrEqual(750 * seconds);
      expect(gaps[nth]).toBeLessThanOrEqual(Math.min(1250 * seconds, MINUTE));
    });
    expect(gaps[1]).not.toBe(2 * gaps[0]);
  });

  test("a link's first six refusals are free, unless retries are 0", () => {
    const refusal = { status: 429, headers: { 'retry-after': 1 } };
    expect(one(refusal).requests).toHaveLength(1 + 6 + 4);
    expect(one(refusal).statuses()).toEqual(['refused']);
    expect(one(refusal, { retries: 0 }).requests).toHaveLength(1);
  });

  test("a link refused twice in a row goes behind its host's others", () => {
    const sim = new Simulation({ serve: ({ nth }) => ({ status: nth <= 2 ? 503 : 200 }) }).add(linksOn('x', 3)).run();
    expect(sim.paths()).toEqual(['0', '0', '1', '2', '0']);
  });

  test("but not behind other hosts' later links", () => {
    const serve = ({ host, nth }) => ({ ms: 100, status: host === 'x' && nth <= 2 ? 503 : 200 });
    const sim = new Simulation({ settings: { downloadsAtOnce: 1, minGapMs: 0 }, serve }).add([
      'http://x/',
      ...linksOn('y', 200),
    ]);
    expect(sim.run().starts('x').at(-1)).toBeLessThan(4000);
  });

  test('an attempt that gets further than every earlier one is free', () => {
    const sim = new Simulation({
      settings: { retries: 1 },
      serve: ({ nth }) => ({ fault: 'cut', reached: Math.min(nth, 9) }),
    });
    expect(sim.add(['http://x/']).run().requests).toHaveLength(9 + 1 + 1);
  });

  test('a failed link can be retried by hand, and a page saved anyway', () => {
    const page = { answer: { kind: 'rejected', failure: { cause: 'page' } } };
    const sim = new Simulation({ serve: ({ job }) => (job.asIs ? {} : page) }).add(['http://x/']).run();
    expect(sim.onLink(0, 'retry').run().statuses()).toEqual(['page']);
    expect(sim.onLink(0, 'saveAnyway').run().results.at(-1).file.asIs).toBe(true);
    expect(sim.requests).toHaveLength(3);
  });
});

describe('cancelling and pausing', () => {
  const slow = () =>
    new Simulation({ settings: { downloadsAtOnce: 1 }, serve: () => ({ ms: 5000 }) }).add(linksOn('x', 3)).run(1000);

  test('a running link is stopped at once, frees its slot and is not retried', () => {
    const sim = slow().onLink(0, 'cancel').run();
    expect(sim.effects.slice(0, 2).map(({ kind }) => kind)).toEqual(['abort', 'discard']);
    expect(sim.starts()).toEqual([0, 1000, 6000]);
    expect(sim.statuses()).toEqual(['cancelled', 'saved', 'saved']);
  });

  test('a link cancelled while waiting costs the others no time', () => {
    expect(new Simulation().add(linksOn('x', 3)).run(400).onLink(1, 'cancel').run().starts()).toEqual([0, 500]);
  });

  const scopes = { batch: (sim, action) => sim.onBatch(action), host: (sim, action) => sim.onHost('x', action) };
  test.each(Object.entries(scopes))('a %s can be paused, resumed, cancelled and retried', (_, act) => {
    const sim = act(slow(), 'pause').run(HOUR);
    expect(sim.row('x').standing.state).toBe('paused');
    expect(sim.effects.map(({ kind }) => kind)).toEqual(['abort']);
    act(sim, 'resume').run(HOUR + 6000);
    expect(act(sim, 'cancel').run().statuses()).toEqual(['saved', 'cancelled', 'cancelled']);
    allSaved(act(sim, 'retry').run());
    expect(sim.paths()).toEqual(['0', '0', '1', '1', '2']);
  });

  test('a paused link is passed over until it is resumed, and one can be done next', () => {
    const sim = new Simulation().add(linksOn('x', 4)).onLink(1, 'pause').onLink(3, 'next').run();
    expect(sim.paths()).toEqual(['0', '3', '2']);
    allSaved(sim.onLink(1, 'resume').run());
  });
});

describe('outages', () => {
  const downBetween =
    (from, to, reply = { status: 502 }) =>
    ({ at }) =>
      at >= from && at < to ? reply : {};

  test.each([[{ status: 502 }], [{ fault: 'network' }], [{ fault: 'timeout' }]])(
    'ten minutes of %o cost no link',
    (reply) => {
      const sim = new Simulation({ serve: downBetween(1000, 10 * MINUTE, reply) }).add(linksOn('x', 30));
      expect(sim.run(5 * MINUTE).row('x').standing).toMatchObject({ state: 'deferred', because: 'down' });
      const probes = sim.run().requests.filter(({ at }) => at > MINUTE && at < 10 * MINUTE);
      expect(probes.length).toBeLessThanOrEqual(12);
      expect(new Set(probes.map(({ id }) => id)).size).toBe(probes.length);
      allSaved(sim);
    },
  );

  test('nor on a host whose gap is longer than the backoff', () => {
    allSaved(
      new Simulation({ settings: { minGapMs: 20_000 }, serve: downBetween(1000, HOUR) }).add(linksOn('x', 9)).run(),
    );
  });

  test('a few broken links among good ones are only failures', () => {
    const sim = new Simulation({ serve: ({ path }) => ({ status: /[234]/.test(path) ? 500 : 200 }) })
      .add(linksOn('x', 7))
      .run();
    expect(sim.statuses()).toEqual(['saved', 'saved', 'serverError', 'serverError', 'serverError', 'saved', 'saved']);
  });

  test('a host that only fails for the longest wait is held, and can be resumed', () => {
    const sim = new Simulation({ serve: downBetween(1000, 3 * HOUR) }).add(linksOn('x', 9)).run();
    expect(sim.now / HOUR).toBeCloseTo(2, 1);
    expect(sim.row('x').standing).toEqual({ state: 'needsYou', hold: { cause: 'down' } });
    allSaved(
      sim
        .run(3 * HOUR)
        .onHost('x', 'resume')
        .run(),
    );
  });

  test('time with nothing to ask does not count towards that, and a hold does not outlive its links', () => {
    const sim = new Simulation({ serve: ({ at }) => ({ status: at < HOUR ? 500 : at === 3 * HOUR ? 429 : 200 }) });
    sim
      .add(['http://x/', ...linksOn('y', 9)])
      .run()
      .onBatch('cancel')
      .run(3 * HOUR);
    expect(sim.add(['http://x/again', 'http://y/again']).run().statuses(2)).toEqual(['saved', 'saved']);
  });

  test('so is one that only refuses', () => {
    const sim = new Simulation({ serve: downBetween(1000, Infinity, { status: 429 }) }).add(linksOn('x', 200)).run();
    expect(sim.now / HOUR).toBeCloseTo(2, 1);
    expect(sim.row('x').standing.hold).toEqual({ cause: 'refusing' });
  });

  test('one that never delivered is held after five tries, and can be skipped', () => {
    const sim = new Simulation({ settings: { backoffMs: 5000 }, serve: () => ({ fault: 'network' }) })
      .add(linksOn('x', 20))
      .run();
    expect(sim.requests).toHaveLength(3 + 5);
    expect(new Set(sim.onHost('x', 'skip').statuses())).toEqual(new Set(['skipped']));
  });

  const manyHosts = (count, links) => Array.from({ length: count }, (_, nth) => linksOn(`h${nth}`, links)).flat();

  test('when five hosts give no answer, the whole queue waits, and no link is lost', () => {
    const sim = new Simulation({ serve: downBetween(2000, 1.5 * HOUR, { fault: 'network' }) }).add(manyHosts(8, 10));
    expect(sim.run(HOUR).view().outage).toBeDefined();
    expect(sim.requests.filter(({ at }) => at > 10 * MINUTE).length).toBeLessThan(60);
    allSaved(sim.run());
  });

  test('dead hosts at the top of a list hold the others up for one backoff only', () => {
    const sim = new Simulation({
      settings: { downloadsAtOnce: 1 },
      serve: ({ host }) => (host === 'good' ? {} : { fault: 'network' }),
    });
    sim.add([...manyHosts(5, 1), 'http://good/']).run();
    expect(sim.starts('good')[0]).toBeLessThanOrEqual(1250);
  });

  test('a long run of dead hosts costs the next live one the first backoff each, and no more', () => {
    const sim = new Simulation({ serve: ({ host }) => (host === 'good' ? {} : { fault: 'network' }) });
    sim.add([...manyHosts(100, 1), 'http://good/']).run();
    expect(sim.starts('good')[0]).toBeLessThanOrEqual(100 * 1250);
  });

  test('a list of nothing but dead hosts ends in holds, or at once when skipped', () => {
    const dead = () => new Simulation({ serve: () => ({ fault: 'network' }) }).add(manyHosts(6, 2));
    expect(dead().run().view().hostCounts.needsYou).toBe(6);
    expect(new Set(dead().run(5000).command({ on: 'network', action: 'skip' }).statuses())).toEqual(
      new Set(['skipped']),
    );
  });

  test('while the browser says it is offline no host is held, and its return is tried at once', () => {
    const sim = new Simulation({ serve: downBetween(0, HOUR, { fault: 'network' }) }).tell({
      kind: 'connection',
      seemsOnline: false,
    });
    sim.add(manyHosts(6, 1)).run(HOUR).tell({ kind: 'connection', seemsOnline: true }).run();
    expect(sim.now).toBeLessThan(HOUR + 2000);
    allSaved(sim);
  });
});
