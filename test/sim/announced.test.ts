import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/core/base/time';
import { gapsOf, linksOn, NO_LIMITS, Simulation } from '../support/simulation';

/** A host that allows `size` requests in each window of ten seconds, and says what is left. */
function quota(size, ms = 0) {
  const used = new Map();
  return ({ at }) => {
    const window = Math.floor(at / 10_000);
    used.set(window, (used.get(window) ?? 0) + 1);
    const left = size - used.get(window);
    const headers = { ratelimit: `"q";r=${Math.max(0, left)};t=${Math.ceil(10 - (at % 10_000) / 1000)}` };
    return { ms, headers, status: left < 0 ? 429 : 200 };
  };
}

describe('announced quotas', () => {
  test('are obeyed before any refusal, and named as the reason', () => {
    const sim = new Simulation({ serve: quota(3) }).add(linksOn('x', 7));
    expect(sim.run(5000).row('x')).toMatchObject({
      source: 'announced',
      standing: { because: 'quota', until: 10_000 },
    });
    expect(sim.run().starts()).toEqual([0, 500, 1000, 10_000, 10_500, 11_000, 20_000]);
  });

  test.each([1, 4, 9])('count requests in flight: %i a window', (size) => {
    const sim = new Simulation({ settings: { ...NO_LIMITS, atOncePerHost: 6 }, serve: quota(size, 300) })
      .add(linksOn('x', 60))
      .run();
    expect(sim.requests).toHaveLength(60);
    expect(sim.now).toBeLessThan((60 / size) * 10_000 + 5000);
  });

  const first = (reply) => new Simulation({ serve: ({ nth }) => (nth === 1 ? reply : {}) }).add(linksOn('x', 2)).run();
  const spent = (seconds) => ({ 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': seconds });

  test('make a 403 with none left a throttle', () => {
    expect(first({ status: 403, headers: spent(30) }).starts()).toEqual([0, 30_000, 30_500]);
  });

  test('give way to Retry-After', () => {
    expect(first({ status: 429, headers: { ...spent(30), 'retry-after': 5 } }).starts()).toEqual([0, 5000, 5500]);
  });

  test('fail the links at once if the reset is past the longest wait', () => {
    const sim = first({ headers: spent(86_400) });
    expect(sim.statuses()).toEqual(['saved', 'rateLimited']);
    expect(sim.onBatch('retry').run().starts()).toEqual([0, DAY]);
  });

  test('give an even pace if only the policy is stated, past the maximum gap too', () => {
    const serve = () => ({ headers: { 'ratelimit-policy': '"q";q=2;w=300' } });
    expect(gapsOf(new Simulation({ serve }).add(linksOn('x', 3)).run().requests)).toEqual([150_000, 150_000]);
  });
});

describe('robots.txt', () => {
  test('is read first, once a day, when three links are queued, and takes a gap like any request', () => {
    const sim = new Simulation({ robots: () => ({}) }).add([...linksOn('x', 3), ...linksOn('y', 2)]).run();
    expect([sim.paths('x'), sim.starts('x'), sim.paths('y')]).toEqual([
      ['robots.txt', '0', '1', '2'],
      [0, 500, 1000, 1500],
      ['0', '1'],
    ]);
    const reads = () => sim.paths().filter((path) => path === 'robots.txt').length;
    sim
      .run(DAY - 10_000)
      .add(linksOn('x', 3))
      .run();
    expect(reads()).toBe(1);
    sim
      .run(DAY + 10_000)
      .add(linksOn('x', 3))
      .run();
    expect(reads()).toBe(2);
  });

  test('Crawl-delay raises the gap, past the maximum too, until the user overrides it', () => {
    const sim = new Simulation({ robots: () => ({ crawlDelayMs: 90_000 }) }).add(linksOn('x', 3));
    expect(sim.run(100_000).row('x')).toMatchObject({ source: 'robots', gapMs: 90_000 });
    expect(
      sim
        .change({ rules: [{ pattern: 'x', ignoreCrawlDelay: true }] })
        .run()
        .starts(),
    ).toEqual([0, 90_000, 100_000, 100_500]);
  });

  test('is no success, but its refusal counts', () => {
    expect(new Simulation({ robots: () => ({}) }).add(linksOn('x', 3)).run(400).row('x').atOnce).toBe(1);
    const robots = () => ({ kind: 'refused', status: 429, retryAfterMs: 9000 });
    expect(new Simulation({ robots }).add(linksOn('x', 3)).run().starts().slice(0, 2)).toEqual([0, 9000]);
  });

  test('follows redirects at their own pace, five at most', () => {
    const moved = ({ host }) =>
      host === 'x' ? { kind: 'redirected', to: 'http://www/robots.txt' } : { ms: 700, crawlDelayMs: 2000 };
    expect(new Simulation({ robots: moved }).add(linksOn('x', 3)).run().starts('x')).toEqual([0, 2000, 4000, 6000]);
    const loop = new Simulation({ robots: ({ url }) => ({ kind: 'redirected', to: url }) }).add(linksOn('x', 3)).run();
    expect(loop.paths()).toEqual([...Array(6).fill('robots.txt'), '0', '1', '2']);
  });

  test('holds nothing up for long if it leads to a host that is paused', () => {
    const sim = new Simulation({ robots: () => ({ kind: 'redirected', to: 'http://www/robots.txt' }) }).onHost(
      'www',
      'pause',
    );
    expect(sim.add(linksOn('x', 3)).run().starts()).toEqual([0, 5000, 5500, 6000]);
  });
});

describe('host rules', () => {
  const links = ['a.org', 'x.a.org', 'y.a.org', 'b.org'].flatMap((host) => linksOn(host, 2));
  const withRules = (...rules) => new Simulation({ settings: { rules } }).add(links).run();

  test('the most specific applies, and may be faster than the general minimum', () => {
    const sim = withRules({ pattern: '*.a.org', minGapMs: 3000 }, { pattern: 'y.a.org', minGapMs: 100 });
    expect(['a.org', 'x.a.org', 'y.a.org', 'b.org'].map((host) => sim.starts(host)[1])).toEqual([3000, 3000, 100, 500]);
    expect(['x.a.org', 'b.org'].map((host) => sim.row(host).source)).toEqual(['rule', 'minimum']);
  });

  test("a domain's hosts can share one pace", () => {
    const sim = withRules({ pattern: '*.a.org', shared: true });
    expect(gapsOf(sim.requests.filter(({ host }) => host !== 'b.org'))).toEqual([500, 500, 500, 500, 500]);
    expect(sim.row('*.a.org').progress.done).toBe(6);
  });

  test('sharing a pace, or no longer, applies at once and loses no penalty', () => {
    const serve = ({ host, nth }) =>
      host === 'x.a.org' && nth === 1 ? { status: 429, headers: { 'retry-after': 60 } } : {};
    const sim = new Simulation({ serve })
      .add(links)
      .run(100)
      .change({ rules: [{ pattern: '*.a.org', shared: true }] });
    sim.run(1000).change({ rules: [] }).run();
    expect([sim.starts('x.a.org')[1], sim.starts('y.a.org')[1]]).toEqual([60_000, 60_000]);
    expect(sim.view().batches[0].progress.done).toBe(8);
  });
});
