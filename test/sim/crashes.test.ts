// The worker's real logic and store, stopped again and again at random steps and started from the store.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { setImmediate as turn } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { assemble } from '../../src/background/assemble';
import { Bodies } from '../../src/background/store/bodies';
import { Store } from '../../src/background/store/store';
import { packList } from '../../src/protocol';
import { bodyOf, MemoryBlocks } from '../support/memory-blocks';
import { seeded } from '../support/random';
import { sameThread } from '../support/same-thread';
import { pack } from '../support/simulation';
import { bytesFor, sha256 } from '../support/site';

afterEach(() => vi.useRealTimers());

const PENALTY_MS = 90_000;
const content = (url) => bytesFor(new URL(url).pathname, 200);

/** What outlives a worker: the hosts, the disk, and the browser's list of downloads. */
class World {
  blocks = new MemoryBlocks();
  disk = new Map();
  downloads = new Map();
  blobs = new Map();
  /** Penalties by host, once a commit that began after their answer has ended. */
  penalties = new Map();
  heard = new Map();
  /** Links that a stored result calls done. */
  finished = new Set();
  faults = [];

  constructor(random) {
    this.random = random;
  }

  http = {
    send: async ({ url, headers }, _, leaving) => {
      leaving();
      const { host, pathname } = new URL(url);
      if (Date.now() < (this.penalties.get(host) ?? 0)) this.faults.push(`${host} was asked during its penalty`);
      if (pathname === '/robots.txt') return { is: 'error' };
      if (this.finished.has(pathname)) this.faults.push(`${url} was fetched again`);
      const reply = (status, more, body) => ({
        is: 'reply',
        reply: { url, at: Date.now(), status, headers: { etag: '"1"', ...more } },
        body,
      });
      if (host === 'mover')
        return { is: 'redirect', hop: reply(302).reply, target: `http://cdn${pathname}?signed`, unsent: false };
      if (pathname.includes('gone')) return reply(404);

      const luck = this.random();
      if (luck < 0.1) return reply(429, { 'retry-after': String(PENALTY_MS / 1000) });
      if (luck < 0.15) return { is: 'error', code: 'ERR_CONNECTION_RESET' };
      const from = Number(/\d+/.exec(headers.range ?? '0'));
      const rest = content(url).subarray(from);
      const body = luck < 0.4 && rest.length > 60 ? bodyOf([rest.subarray(0, 60)], 'breaks') : bodyOf([rest]);
      return from > 0
        ? reply(206, { 'content-range': `bytes ${from}-199/200` }, body)
        : reply(200, { 'content-length': '200' }, body);
    },
  };

  downloader = {
    withUrl: async (bytes, use) => {
      const url = `blob:${this.blobs.size}`;
      this.blobs.set(url, bytes);
      return use(url);
    },
    download: async (url, path) => {
      if (this.random() < 0.08) return { trouble: 'diskFull' };
      const bytes = Buffer.from(await new Blob([this.blobs.get(url)]).arrayBuffer());
      let free = path;
      for (let nth = 1; this.disk.has(free); nth++) free = path.replace(/(\.\w+)?$/, ` (${nth})$1`);
      this.disk.set(free, bytes);
      this.downloads.set(url, { fullPath: `/downloads/${free}` });
      return this.downloads.get(url);
    },
    recover: async (url) => this.downloads.get(url),
    abandon: async () => {},
  };
}

/** One life of the worker. It ends just before or just after one of its calls to the world, and then makes no more. */
class Life {
  stoppedAt;
  pending = 0;
  waiting = 0;

  constructor(steps) {
    this.steps = steps;
  }

  async #step(name) {
    if (!this.stoppedAt && this.steps-- <= 0) this.stoppedAt = name;
    if (this.stoppedAt) await new Promise(() => {});
  }

  mortal(target, watch = {}) {
    const call =
      (name) =>
      async (...args) => {
        if (this.stoppedAt || this.steps-- <= 0) await this.#step(`before ${name}`);
        // `withUrl` calls back into the worker, which may never return.
        const counts = name === 'withUrl' ? 0 : 1;
        const ended = watch[name]?.(...args);
        const waits = target instanceof Bodies && name === 'set' ? 1 : 0;
        this.pending += counts;
        this.waiting += waits;
        const value = await target[name](...args).finally(() => {
          this.pending -= counts;
          this.waiting -= waits;
        });
        ended?.(value);
        await this.#step(`after ${name}`);
        return value;
      };
    return new Proxy(
      {},
      {
        get: (_, name) => {
          // It only looks into memory, and answers at once.
          if (name === 'has') return (id) => target.has(id);
          return typeof target[name] === 'object' ? this.mortal(target[name]) : call(name);
        },
      },
    );
  }
}

async function live(world, life, act) {
  const watchCommit = (sets) => {
    const heard = new Map(world.heard);
    const done = sets.flatMap(({ results }) => results).flatMap(({ file }) => (file ? new URL(file.url).pathname : []));
    return () => {
      for (const [host, until] of heard) world.penalties.set(host, until);
      for (const path of done) world.finished.add(path);
    };
  };
  world.heard = new Map(world.penalties);
  let logic;
  let idle = false;
  void (async () => {
    const built = await assemble({
      store: life.mortal(await Store.open(), { commit: watchCommit }),
      blocks: life.mortal(world.blocks),
      http: life.mortal(world.http),
      downloader: life.mortal(world.downloader),
      readers: sameThread(),
      random: world.random,
      progressed: () => {},
      stepped: (nextInMs) => (idle = nextInMs > 0),
    });
    const tell = built.engine.tell.bind(built.engine);
    built.engine.tell = (event) => {
      if (life.stoppedAt) return;
      const host = built.engine.queue.link(event.id)?.host;
      if (event.answer?.kind === 'refused') world.heard.set(host, Date.now() + PENALTY_MS);
      tell(event);
    };
    built.engine.tell({ kind: 'time' });
    await act(built);
    logic = built;
  })();

  for (let quiet = 0; life.pending > 0 || !life.stoppedAt; await turn()) {
    quiet = logic && idle && life.pending === 0 ? quiet + 1 : 0;
    // Bodies wait a moment for others to share their record.
    if (life.waiting > 0) vi.advanceTimersByTime(10);
    if (quiet < 3) continue;
    const [batch] = logic.engine.queue.batches();
    if (batch.phase.is === 'ended' && vi.getTimerCount() === 0) return logic;
    if (batch.phase.trouble) logic.engine.tell({ kind: 'command', command: { on: 'batch', id: 1, action: 'resume' } });
    else vi.advanceTimersToNextTimer();
  }
  // Clearing the timers also sets the fake clock back.
  const now = Date.now();
  vi.clearAllTimers();
  vi.setSystemTime(now);
  return undefined;
}

test('over 1,000 stops, no link is lost, no result is wrong and no penalty is shortened', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'], now: 1e12 });
  // The real one answers from another thread, at a moment that no seed decides.
  vi.spyOn(crypto.subtle, 'digest').mockImplementation(async (_, bytes) => Buffer.from(sha256(bytes), 'hex'));
  const stops = [];
  for (let seed = 1; stops.length < 1200; seed++) {
    globalThis.indexedDB = new IDBFactory();
    const random = seeded(seed);
    const world = new World(random);
    const saveAs = seed % 3 === 0 ? 'zip' : undefined;
    const urls = ['a/1', 'a/2', 'b/3', 'mover/4', 'a/gone', 'b/sub/3', 'mover/5', 'a/1'].map(
      (link) => `http://${link}.pdf`,
    );
    const { chunks, index } = pack(urls);
    await (await Store.open()).putSettings({ retries: 100 });
    // As a user would, it hands the list over again unless the panel shows it.
    const handOver = ({ engine, batches }) =>
      !engine.queue.batch(1) && batches.add(packList(chunks, index), { folder: 'f', saveAs });

    let logic;
    let forgotten = 0;
    while (!logic) {
      // A link that is under way at every stop would rightly fail.
      const isSuspect = (await (await Store.open()).load(0, {})).memory.links.some(({ tries }) => tries.crashes >= 3);
      const life = new Life(isSuspect ? Infinity : Math.floor(random() * (random() < 0.1 ? 20 : 110)));
      logic = await live(world, life, handOver);
      if (logic) break;
      stops.push(life.stoppedAt);
      // A crashed browser may also lose its latest downloads' records.
      if (random() < 0.3) {
        forgotten += world.downloads.size;
        world.downloads.clear();
      }
      vi.advanceTimersByTime(random() * 30_000);
    }

    const batch = logic.engine.queue.batch(1);
    const results = await (
      await Store.open()
    ).results(urls.map((_, position) => batch.idAt(batch.table.original(position))));
    // The manifest is held to the same truth: each row's path has that link's bytes.
    const zip = saveAs && unzipSync(world.disk.get(batch.record.written[0].archive.path));
    const read = (path) => Buffer.from(zip ? zip[path] : world.disk.get(`f/${path}`));
    const rows = String(read('manifest.csv'))
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(','));
    urls.forEach((url, position) => {
      const { file, failure } = results[position];
      if (url.includes('gone')) return expect(failure.cause).toBe('notFound');
      expect(read(rows[position][4]), `seed ${seed}: ${url}`).toEqual(content(url));
      return expect(file.sha256).toBe(sha256(content(url)));
    });
    expect(world.faults, `seed ${seed}`).toEqual([]);
    expect(world.disk.size, `seed ${seed}: second copies`).toBeLessThanOrEqual((zip ? 1 : 8) + forgotten);
    expect(
      [...(await world.blocks.ids()), ...(await (await Store.open()).bodies.load())],
      `seed ${seed}: orphans`,
    ).toEqual([]);
  }

  const kinds = ['addBatch', 'send', 'write', 'set', 'commit', 'intend', 'download', 'recover', 'remove'];
  expect([...new Set(stops)]).toEqual(
    expect.arrayContaining(kinds.flatMap((kind) => [`before ${kind}`, `after ${kind}`])),
  );
});
