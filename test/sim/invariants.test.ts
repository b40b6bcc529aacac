// Each oracle goes by what hosts and the disk would see, and by the settings that the user made.
import { expect, test } from 'vitest';
import { batchOf, linkId } from '../../src/core/link/id';
import { holds, HOSTS, play } from '../support/scenarios';

/** Calls `check` for each request as it starts, with the settings in force and all the requests before it. */
function onStarts(given, check, heard = () => {}) {
  let [settings, seen] = [given.settings, 0];
  return play(given, (sim, event) => {
    settings = event.settings ?? settings;
    heard(
      sim.requests.findLast(({ id }) => id === event.id),
      event,
      sim.now,
    );
    for (; seen < sim.requests.length; seen++) check(sim.requests[seen], settings, sim.requests.slice(0, seen), sim);
  });
}

test('no limit is ever exceeded', () => {
  holds((given) => {
    const delays = new Map();
    const { requests } = onStarts(
      given,
      ({ host, at }, { downloadsAtOnce, atOncePerHost, minGapMs, rules: [rule] }, earlier, { running }) => {
        expect(running.length).toBeLessThanOrEqual(downloadsAtOnce);
        expect(running.filter((one) => one.host === host).length).toBeLessThanOrEqual(atOncePerHost);
        const last = earlier.findLast((one) => one.host === host)?.at ?? -Infinity;
        const gapMs = Math.max(rule?.pattern === host ? rule.minGapMs : minGapMs, delays.get(host) ?? 0);
        expect(at - last).toBeGreaterThanOrEqual(gapMs - 1e-6);
      },
      (request, { kind, answer }) =>
        kind === 'robots' && answer.kind === 'read' && delays.set(request.host, answer.crawlDelayMs),
    );
    const { requestsPerSecond, burst } = given.settings;
    const isOverRate = (from, first) =>
      requests.slice(first).some((to, nth) => nth + 1 > burst + (requestsPerSecond * (to.at - from.at)) / 1000 + 1e-6);
    expect(requestsPerSecond > 0 && requests.some(isOverRate)).toBe(false);
  });
});

test('no penalty is cut short', () => {
  holds((given) => {
    const until = new Map();
    onStarts(
      given,
      ({ host, at }) => expect(at).toBeGreaterThanOrEqual(until.get(host) ?? 0),
      (request, { answer }, now) => {
        if (answer?.kind !== 'refused') return;
        const waitMs = Math.max(answer.retryAfterMs ?? 0, given.settings.cooldownMs);
        until.set(request.host, Math.max(until.get(request.host) ?? 0, now + waitMs));
      },
    );
  });
});

test('a paused host is asked nothing, whatever the rules become', () => {
  holds((given) => {
    const paused = new Set();
    onStarts(
      given,
      ({ host }) => expect(paused).not.toContain(host),
      (_, { command: { on, key, action } = {} }) => {
        if (on !== 'host' || action === 'retry') return;
        if (action === 'pause' && !key.endsWith('.x')) paused.add(key);
        else paused.delete(key);
      },
    );
  });
});

test('every link ends, as saved exactly if it is on disk, and no body is left behind', () => {
  holds((given) => {
    const [onDisk, kept, staged] = [new Set(), new Set(), new Set()];
    let [effects, requests] = [0, 0];
    const sim = play(given, (now, { kind, id, answer, outcome }) => {
      if (answer?.kind === 'delivered') staged.add(id);
      if (outcome?.kind === 'saved') onDisk.add(id);
      if (outcome?.kind === 'kept') kept.add(id);
      if (kind === 'writeEnded' && outcome.kind === 'written' && now.queue.batch(batchOf(id)).record.written.length > 0)
        for (const one of kept) if (batchOf(one) === batchOf(id)) onDisk.add(one);
      for (const effect of now.effects.slice(effects))
        if (effect.kind === 'discard') [kept, staged].map((set) => set.delete(effect.id));
      expect(now.requests.slice(requests).filter((request) => onDisk.has(request.id))).toEqual([]);
      [effects, requests] = [now.effects.length, now.requests.length];
    });
    expect(sim.view().batches.map(({ state }) => state)).toEqual(given.lists.map(() => 'ended'));
    for (const batch of given.lists.map((_, nth) => nth + 1)) {
      const urls = sim.urls(batch);
      for (const [position, status] of sim.statuses(batch).entries()) {
        expect(status).not.toMatch(/started/);
        expect(status === 'saved').toBe(onDisk.has(linkId(batch, urls.indexOf(urls[position]))));
      }
    }
    expect([...staged]).toEqual([]);
  });
});

test('what a listing names joins its batch once', () => {
  holds((given) => {
    const found = given.lists.map(([list]) => [...list]);
    const sim = play(given, (_, { id, answer }) => {
      for (const { url } of answer?.finds?.map(({ link }) => link) ?? [])
        if (!found[batchOf(id) - 1].includes(url)) found[batchOf(id) - 1].push(url);
    });
    expect(found.map((_, nth) => sim.urls(nth + 1))).toEqual(found);
  });
});

test('only the user brings back a link that they cancelled', () => {
  holds((given) => {
    const cancelled = new Set();
    onStarts(
      given,
      ({ id }) => expect(cancelled).not.toContain(batchOf(id)),
      (_, { command: { on, id, action } = {} }) => {
        if (on === 'batch' && /cancel|discard/.test(action)) cancelled.add(id);
        if (/retry|saveAnyway/.test(action)) cancelled.clear();
      },
    );
  });
});

test('with hosts that only take their time, no slot idles, and each host is in the state that its traffic shows', () => {
  holds((given) => {
    const settings = { ...given.settings, requestsPerSecond: 0, adaptive: false, learn: false, rules: [] };
    const replies = given.replies.map(([, ms]) => [{}, ms]);
    const wanted = (host) =>
      given.lists.flatMap(([list]) => [...new Set(list)]).filter((url) => url.includes(`/${host}/`)).length;
    const check = (sim) => {
      for (const host of HOSTS) {
        const [starts, running] = [sim.starts(host), sim.running.filter((one) => one.host === host).length];
        const isDue = sim.now >= (starts.at(-1) ?? -Infinity) + settings.minGapMs;
        const mayStart = starts.length < wanted(host) && isDue && running < settings.atOncePerHost;
        if (mayStart) expect(sim.running).toHaveLength(settings.downloadsAtOnce);
        const idle = wanted(host) === 0 ? 'unknown' : starts.length < wanted(host) ? 'deferred' : 'inactive';
        expect(sim.state(host).is).toBe(mayStart ? 'ready' : running > 0 ? 'inProcess' : idle);
      }
      const { working, inactive } = sim.view().hostCounts;
      expect(working + inactive).toBe(HOSTS.filter(wanted).length);
    };
    let planned = false;
    play({ lists: given.lists, settings, replies, saves: [], writes: [], happenings: [] }, (sim) => {
      // Between events, where a missed deadline would show.
      if (!planned) for (let at = 0.5; at < 30_000; at += 1300) sim.at(at, () => check(sim));
      planned = true;
    });
  }, 100);
});
