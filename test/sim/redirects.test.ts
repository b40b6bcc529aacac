import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/base/time';
import { gapsOf, linksOn, Simulation } from '../support/simulation';

const saved = (sim) => sim.statuses().filter((mark) => mark === 'saved').length;

/** Sites that hand out addresses on one CDN, each good for `lifeMs`. */
function signing(lifeMs, cdn = () => ({}), mark = '?') {
  return (request) => {
    const { host, path, at } = request;
    if (host !== 'cdn') return { ms: 20, to: `http://cdn/${host}${path}${mark}until=${at + lifeMs}` };
    return at > Number(path.split('until=')[1]) ? { status: 403 } : cdn(request);
  };
}
const sites = (count, links) => Array.from({ length: count }, (_, nth) => linksOn(`s${nth}`, links)).flat();
const expired = (sim) => sim.requests.filter(({ answer }) => answer.failure?.status === 403).length;

test("sites behind one CDN share its gap, and their signatures don't expire", () => {
  const sim = new Simulation({ serve: signing(6000) }).add(sites(4, 50)).run();
  expect(Math.min(...gapsOf(sim.to('cdn')))).toBeGreaterThanOrEqual(500);
  expect([saved(sim), expired(sim), sim.requests.length]).toEqual([200, 0, 400]);
  expect(sim.now).toBeLessThan(200 * 500 * 1.05);
});

test('a penalty at the target piles up few hops, and those are renewed when it ends', () => {
  const penalise = ({ nth }) => (nth === 3 ? { status: 429, headers: { 'retry-after': 3600 } } : {});
  const sim = new Simulation({ serve: signing(30_000, penalise) }).add(sites(1, 200));
  expect(sim.run(HOUR).to('s0').length).toBeLessThan(20);
  expect([saved(sim.run()), expired(sim)]).toEqual([200, 0]);
});

test.each(['?', '/'])('signatures after "%s" that live for less than the gap still give every file', (mark) => {
  const sim = new Simulation({ settings: { minGapMs: 5000 }, serve: signing(2000, undefined, mark) })
    .add(sites(6, 10))
    .run();
  expect(saved(sim)).toBe(60);
  expect(expired(sim)).toBeLessThanOrEqual(2);
  expect(sim.requests.length).toBeLessThan(60 * 4);
});

test('a target that forbids even a fresh hop is a failure', () => {
  const sim = new Simulation({ serve: signing(-1) }).add(sites(3, 1)).run();
  expect(sim.statuses()).toEqual(['forbidden', 'forbidden', 'forbidden']);
});

test('a fault at a signed target is retried from the original link', () => {
  const sim = new Simulation({ serve: signing(100, ({ nth }) => ({ status: nth === 1 ? 500 : 200 })) })
    .add(sites(1, 1))
    .run();
  expect(sim.requests.map(({ host }) => host)).toEqual(['s0', 'cdn', 's0', 'cdn']);
});

test.each([
  ['mixed, with queries', (nth) => `http://${nth % 3 ? `p${nth % 5}` : 'slow'}/?id=${nth}`],
  ['sorted', (nth) => `http://${nth < 20 ? 'slow' : `p${nth}`}/${nth}`],
])('a resolver is not stalled by one of its targets: %s', (_, target) => {
  const serve = ({ host, path }) => {
    if (host === 'doi') return { to: target(Number(path.slice(1))) };
    return host === 'slow' ? { status: 429, headers: { 'retry-after': 3600 } } : {};
  };
  expect(new Simulation({ serve }).add(linksOn('doi', 60)).run(30_000).to('doi')).toHaveLength(60);
});

test('a sorted resolver whose first target has queries and a penalty soon reaches the others', () => {
  const serve = ({ host, path }) => {
    if (host === 'doi') return { to: `http://${Number(path.slice(1)) < 30 ? 'slow' : 'quick'}/?id=${path}` };
    return host === 'slow' ? { status: 429, headers: { 'retry-after': 7000 } } : {};
  };
  expect(saved(new Simulation({ serve }).add(linksOn('doi', 40)).run(40_000))).toBe(10);
});

test.each([{ minGapMs: 15_000 }, { requestsPerSecond: 0.05, burst: 1 }])(
  'a hop is not renewed for a wait that %o makes unavoidable',
  (settings) => {
    const sim = new Simulation({ settings, serve: ({ url, path }) => (path.includes('?') ? {} : { to: `${url}?dl` }) });
    expect([saved(sim.add(linksOn('x', 3)).run()), sim.requests.length]).toEqual([3, 6]);
  },
);

test('renewing ends, even if a fresh hop can never be sent at once', () => {
  const serve = ({ url, path }) => (path.includes('?') ? { status: 403 } : { to: `${url}?dl` });
  expect(new Simulation({ settings: { minGapMs: 2000 }, serve }).add(['http://x/']).run().statuses()).toEqual([
    'forbidden',
  ]);
});

test("a host's redirects to itself do not hide its outage", () => {
  const serve = ({ path, at }) =>
    path.startsWith('/f') ? { status: at > 2000 && at < 600_000 ? 502 : 200 } : { to: `/f${path}` };
  expect(saved(new Simulation({ serve }).add(linksOn('x', 100)).run())).toBe(100);
});

test('a repeated address is no loop, but the 21st hop ends a chain', () => {
  const bounce = (times) =>
    new Simulation({ serve: ({ url, nth }) => (nth <= times ? { to: url } : {}) }).add(['http://x/']).run().statuses();
  expect([bounce(20), bounce(21)]).toEqual([['saved'], ['tooManyHops']]);
});
