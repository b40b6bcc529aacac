import { expect, test } from 'vitest';
import { MINUTE } from '../../src/core/base/time';
import { bucket, FAMILIES, idealMs, serveWith } from '../support/limiters';
import { seeded } from '../support/random';
import { linksOn, Simulation } from '../support/simulation';

const NOTICE = { page: '<title>Please wait</title><p>Not so fast.' };
const pdfs = (count) => linksOn('x', count).map((link) => `${link}.pdf`);
const numberOf = ({ path }) => parseInt(path.slice(1));
const progress = (sim) => sim.view().batches[0].progress;

function run(links, serve) {
  const sim = new Simulation({ serve, settings: { learn: true } });
  sim.afterStep = () => (sim.neededUser ||= sim.queue.needsUser('x'));
  return sim.add(links).run();
}

function limited(limiter, refusal, links, otherwise = () => undefined) {
  const { serve, tally } = serveWith({ ...limiter, refusal }, 1, false);
  const isNotice = ({ path }) => path.startsWith('/slow-down');
  return Object.assign(
    run(links, (request) => (isNotice(request) ? NOTICE : (otherwise(request) ?? serve(request)))),
    { tally },
  );
}

const DISGUISES = [
  ['a page', NOTICE],
  ['a few words', { text: 'limit exceeded' }],
  ['403', { status: 403 }],
  ['401', { status: 401 }],
  ['404', { status: 404 }],
  ['420', { status: 420 }],
  ['500', { status: 500 }],
  ['a reset', { fault: 'network', code: 'ERR_CONNECTION_RESET' }],
  ['a redirect to a notice', { to: 'http://x/slow-down?again' }],
  ['a redirect to a notice elsewhere', { to: 'http://help/slow-down' }],
];

test.each(DISGUISES)('a limiter that refuses with %s is learned, and costs no file', (_, refusal) => {
  const sim = limited(bucket(6, 1200), refusal, pdfs(200));
  expect(progress(sim)).toMatchObject({ done: 200, failed: 0 });
  expect(sim.tally.refusals).toBeLessThanOrEqual(18);
  expect(sim.now).toBeLessThan(1.15 * 194 * 1200);
  expect(sim.neededUser).toBe(false);
});

test.each(['No burst', 'Fixed window', 'Sliding window', 'Lockout'])(
  '%s, in every disguise, loses no file',
  (family) => {
    for (const [seed, [name, refusal]] of DISGUISES.entries()) {
      const sim = limited(FAMILIES[family](seeded(seed)), refusal, pdfs(400));
      // Links that are not found, or are refused as malformed, are not worth waiting out a ban for.
      if (family === 'Lockout' && /404|420/.test(name)) continue;
      expect([name, progress(sim).done]).toEqual([name, 400]);
      expect(sim.now / idealMs(FAMILIES[family](seeded(seed)), 400)).toBeLessThan(family === 'Lockout' ? 5 : 2);
    }
  },
);

test('links without a file name are told from the notice by their like', () => {
  expect(progress(limited(bucket(6, 1200), NOTICE, linksOn('x', 100)))).toMatchObject({ done: 100, failed: 0 });
});

test.each([8, 9, 10, 11, 12, 13])('a refusal among the last of %i links is found too', (count) => {
  expect(progress(limited(bucket(5, 1200), { status: 403 }, pdfs(count))).done).toBe(count);
});

test.each([
  ['403', { status: 403 }],
  ['404', { status: 404 }],
  ['a page', NOTICE],
  ['a sign-in elsewhere', { to: 'http://sso/login' }],
])('one link in five that gives %s for good does not slow the rest', (_, dead) => {
  const random = seeded(5);
  const isDead = Array.from({ length: 500 }, () => random() < 0.2);
  const sim = run(pdfs(500), (request) =>
    request.host === 'sso' ? { page: '<input type=password>' } : isDead[numberOf(request)] ? dead : {},
  );
  expect(progress(sim)).toMatchObject({ done: isDead.filter((one) => !one).length, left: 0 });
  expect(sim.to('x').length).toBeLessThanOrEqual(515);
  expect(sim.now).toBeLessThan(1.06 * 500 * 500);
  expect(sim.row('x').gapMs).toBe(500);
});

test('dead links beside a limiter that answers alike cost no file', () => {
  const dead = (request) => (numberOf(request) % 10 === 3 ? { status: 403 } : undefined);
  expect(progress(limited(bucket(6, 1200), { status: 403 }, pdfs(200), dead))).toMatchObject({ done: 180, left: 0 });
});

test('one failure that passes by chance does not make refusals of dead links for long', () => {
  const sim = run(pdfs(600), (request) => (request.nth === 2 || numberOf(request) % 5 === 4 ? { status: 403 } : {}));
  expect(progress(sim)).toMatchObject({ done: 480, left: 0 });
  expect(sim.now).toBeLessThan(1.5 * 600 * 500);
});

test.each([
  ['at the start', (nth) => nth < 12],
  ['at both ends', (nth) => nth < 12 || nth >= 28],
  ['in three of four', (nth) => nth % 8 < 6],
])('paywalls %s do not stop the open papers behind them', (_, isWalled) => {
  for (const wall of [{ status: 403 }, { to: 'http://sso/login' }]) {
    const sim = run(pdfs(40), (request) =>
      request.host === 'sso' ? { page: '<input type=password>' } : isWalled(numberOf(request)) ? wall : {},
    );
    const open = Array.from({ length: 40 }, (__, nth) => nth).filter((nth) => !isWalled(nth));
    expect(open.map((nth) => sim.statuses()[nth])).toEqual(open.map(() => 'saved'));
    expect(sim.requests.findLast(({ answer }) => answer.kind === 'delivered').at).toBeLessThan(MINUTE);
  }
});

test('a ban that is lifted ends its hold by itself', () => {
  const sim = run(pdfs(30), ({ at, nth }) => (nth > 4 && at < 5 * MINUTE ? { status: 403 } : {}));
  expect([sim.neededUser, progress(sim).done]).toEqual([true, 30]);
  expect(sim.requests.length).toBeLessThanOrEqual(30 + 13);
});

test('a ban on a host that also refuses in disguise comes to need the user', () => {
  const ban = ({ at }) => (at > MINUTE ? { status: 403 } : undefined);
  const sim = limited(bucket(6, 1200), { status: 403 }, pdfs(200), ban);
  expect(sim.row('x').standing.hold.cause).toBe('ban');
  expect(progress(sim).failed).toBe(0);
  expect(sim.requests.filter(ban).length).toBeLessThan(20);
});

test.each([
  [404, 'notFound'],
  [403, 'forbidden'],
])('a day after a limiter that said %i, dead links are just dead', (status, cause) => {
  const isDead = ({ path }) => (path.startsWith('/dead') ? { status } : undefined);
  const sim = limited(bucket(6, 1200), { status }, pdfs(60), isDead);
  const asked = sim.run(sim.now + 24 * 60 * MINUTE).requests.length;
  sim.add([1, 2, 3].map((nth) => `http://x/dead${nth}.pdf`)).run();
  expect(sim.statuses(2)).toEqual([cause, cause, cause]);
  expect(sim.requests.length - asked).toBe(3);
});

test.each([
  [7, 0],
  [20, 1],
])('a crawl that ends in %i dead links asks for %i of them again', (dead, again) => {
  const links = [...pdfs(5), ...Array.from({ length: dead }, (_, nth) => `http://x/dead${nth}.pdf`)];
  const serve = ({ path }) => (path.startsWith('/dead') ? { status: 404 } : {});
  const sim = new Simulation({ serve }).add(links, { take: 'site' }).run();
  expect([progress(sim).failed, sim.requests.length]).toEqual([dead, links.length + again]);
});
