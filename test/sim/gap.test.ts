import { describe, expect, test } from 'vitest';
import { gapsOf, linksOn, NO_LIMITS, Simulation } from '../support/simulation';

const refusing =
  (...nths) =>
  ({ nth }) => ({ status: nths.includes(nth) ? 429 : 200 });
const gaps = (settings, serve, links = 6) =>
  gapsOf(new Simulation({ settings, serve }).add(linksOn('x', links)).run().requests);

describe('the host gap', () => {
  test('doubles with each refusal and halves back with each success', () => {
    expect(gaps({}, refusing(1, 2, 3))).toEqual([1000, 2000, 4000, 2000, 1000, 500, 500, 500]);
  });

  test.each([[{ status: 503 }], [{ fault: 'timeout', reached: 0 }]])('doubles on %o too', (reply) => {
    expect(gaps({}, ({ nth }) => (nth === 1 ? reply : {}), 2)[0]).toBe(1000);
  });

  test('stays as it is on other errors', () => {
    expect(gaps({}, ({ nth }) => ({ status: nth === 1 ? 500 : 404 }), 2)[0]).toBe(500);
  });

  test('stops at the maximum', () => {
    expect(gaps({ maxGapMs: 1500 }, refusing(1, 2, 3), 2)).toEqual([1000, 1500, 1500, 750]);
  });

  test('goes from zero to one second, and from under a second back to zero', () => {
    expect(gaps(NO_LIMITS, refusing(1, 2), 3)).toEqual([1000, 2000, 1000, 0]);
  });

  test('is fixed by an equal minimum and maximum, and a lower maximum is raised', () => {
    for (const maxGapMs of [700, 100])
      expect(gaps({ minGapMs: 700, maxGapMs }, refusing(1, 2), 2)).toEqual([700, 700, 700]);
  });

  test('doubles once for a whole round of refusals', () => {
    const serve = ({ nth }) => ({ ms: 10 * nth, status: nth <= 4 ? 429 : 200 });
    expect(gaps({ ...NO_LIMITS, adaptive: false, atOncePerHost: 4 }, serve, 4).slice(0, 4)).toEqual([0, 0, 0, 1000]);
  });

  test('is not halved by a success from before the slowdown', () => {
    const serve = ({ nth }) => (nth === 1 ? { ms: 50 } : { ms: 10, status: nth === 2 ? 429 : 200 });
    expect(gaps({ ...NO_LIMITS, adaptive: false }, serve, 2)).toEqual([0, 1000]);
  });

  test('is read when the next request is due', () => {
    expect(gaps({ adaptive: false }, ({ nth }) => ({ ms: 400, status: nth === 1 ? 429 : 200 }), 2)[0]).toBe(1000);
  });

  test('counts from when the request really left', () => {
    const sim = new Simulation({ serve: () => ({ ms: 100 }) }).add(linksOn('x', 2)).run(40);
    expect(sim.tell({ kind: 'sent', id: sim.requests[0].id }).run().starts()).toEqual([0, 540]);
  });

  test('is not spent on a redirect that the browser made up', () => {
    const serve = ({ url }) => (url.startsWith('http:') ? { to: url.replace('http', 'https'), unsent: true } : {});
    expect(gaps({}, serve, 2)).toEqual([0, 500, 0]);
  });
});

describe('adaptive concurrency', () => {
  const settings = { ...NO_LIMITS, atOncePerHost: 4 };
  const atOnce = (sim) =>
    sim.requests.map(({ at }) => sim.requests.filter((other) => other.at <= at && at < other.end).length);

  test('starts at one and adds one after n successes at n, up to its ceiling', () => {
    const sim = new Simulation({ settings, serve: () => ({ ms: 100 }) }).add(linksOn('x', 14)).run();
    expect(atOnce(sim)).toEqual([1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4]);
  });

  test('is lowered by throttling before the gap is touched', () => {
    const sim = new Simulation({ settings, serve: ({ nth }) => ({ ms: 100, status: nth === 7 ? 429 : 200 }) });
    expect(sim.add(linksOn('x', 30)).run(400).row('x')).toMatchObject({ atOnce: 2, gapMs: 0 });
  });

  test('does not spare the gap when the refused request ran alone', () => {
    expect(gaps({}, refusing(5))[4]).toBe(1000);
  });

  test('does not grow until the gap is back at its floor', () => {
    const sim = new Simulation({ serve: refusing(1, 2) }).add(linksOn('x', 5));
    expect(sim.run(3000).row('x')).toMatchObject({ gapMs: 1000, atOnce: 1 });
    expect(sim.run(4000).row('x')).toMatchObject({ gapMs: 500, atOnce: 2 });
  });

  test('tries a refused limit again ever more rarely', () => {
    const sim = new Simulation({
      settings: NO_LIMITS,
      serve: () => (sim.running.length > 1 ? { ms: 1, status: 429 } : { ms: 100 }),
    });
    const refused = sim
      .add(linksOn('x', 400))
      .run()
      .requests.filter(({ answer }) => answer.kind === 'refused');
    expect(gapsOf(refused)).toEqual([500, 1700, 6500, 25_700]);
  });
});
