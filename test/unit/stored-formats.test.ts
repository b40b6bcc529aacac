// Every released format must open whole. The fixtures were written by `scripts/store-fixture.mjs`, and never change.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { readFileSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { openDB } from 'idb';
import { afterEach, expect, test, vi } from 'vitest';
import { assemble } from '../../src/background/assemble';
import { Rows } from '../../src/background/requests/rows';
import { FORMAT_VERSION } from '../../src/background/store/schema';
import { Store } from '../../src/background/store/store';
import { batchRow } from '../../src/core/view/batch-rows';
import { libraryInMemory } from '../support/library';
import { bodyOf, MemoryBlocks } from '../support/memory-blocks';
import { sameThread } from '../support/same-thread';
import { bytesFor } from '../support/site';

afterEach(() => vi.useRealTimers());

const revive = (_, value) => (value?.$kind ? new globalThis[value.$kind](value.values).valueOf() : value);

async function restore(format, suffix = '', singles = {}) {
  const {
    writtenAt,
    stores,
    parts = {},
  } = JSON.parse(readFileSync(`test/fixtures/store-${format}${suffix}.json`, 'utf8'), revive);
  globalThis.indexedDB = new IDBFactory();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'], now: writtenAt + 60_000 });
  const upgrade = (db) => {
    for (const [name, { keyPath, autoIncrement, keys, values }] of Object.entries(stores)) {
      const store = db.createObjectStore(name, { keyPath, autoIncrement });
      for (const [nth, value] of values.entries()) void store.put(value, keyPath ? undefined : keys[nth]);
      if (name === 'singles') for (const [key, value] of Object.entries(singles)) void store.put(value, key);
    }
  };
  (await openDB('mosey', format, { upgrade })).close();
  const staged = new MemoryBlocks();
  for (const [id, bytes] of Object.entries(parts)) await staged.write(Number(id), 0, bytes);
  return staged;
}

/** Runs the stored batches to their end. */
async function carryOn(blocks, send) {
  const disk = new Map();
  const downloader = {
    withUrl: (bytes, use) => new Blob([bytes]).arrayBuffer().then((buffer) => use(Buffer.from(buffer).toString('hex'))),
    download: async (hex, path) => ({ fullPath: `/downloads/${disk.set(path, Buffer.from(hex, 'hex')) && path}` }),
    abandon: async () => {},
  };
  let isBusy = true;
  const around = { blocks, downloader, readers: sameThread(), http: { send }, random: () => 0.5, progressed: () => {} };
  const { engine, sources, store } = await assemble({
    ...around,
    remind: () => {},
    labels: { contents: '', start: '', title: '', date: '', address: '' },
    store: await Store.open(),
    stepped: (nextInMs) => (isBusy = nextInMs === 0),
  });
  engine.tell({ kind: 'time' });
  for (let turns = 1; [...engine.queue.batches()].some(({ phase }) => phase.is !== 'ended'); await turn())
    if (!isBusy) vi.advanceTimersToNextTimer();
    // The store lets a few milliseconds pass between writes.
    else if (++turns % 200 === 0) vi.advanceTimersByTime(10);
  return { disk, queue: engine.queue, sources, store };
}

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, nth) => nth + 1);

test.each(FORMATS)('a store of format %i opens whole', async (format) => {
  await restore(format);
  const logic = await assemble({
    store: await Store.open(),
    blocks: new MemoryBlocks(),
    random: () => 0.5,
    stepped: () => {},
    askLibrary: libraryInMemory(),
  });
  const { queue, now } = logic.engine;
  const rowsOf = async (batch) =>
    (await new Rows(logic).read({ batch, from: 0, count: 10 })).rows.map(({ url, status, file }) => [
      new URL(url).pathname,
      status,
      file?.path,
    ]);

  expect(queue.settings).toMatchObject({
    minGapMs: 100,
    retries: 7,
    rules: [{ pattern: 'slow.test', minGapMs: 9000 }],
  });
  expect(await rowsOf(1)).toEqual([
    ['/a0.pdf', 'saved', 'ended/a0.pdf'],
    ['/a1.pdf', 'saved', 'ended/a1.pdf'],
    ['/gone0.pdf', 'notFound', undefined],
  ]);
  expect((await rowsOf(2)).map(([path]) => path)).toEqual(['/b0.pdf', '/strict0.pdf', '/strict1.pdf', '/strict2.pdf']);
  expect(batchRow(queue.batch(2).summary)).toMatchObject({ state: 'paused', progress: { done: 1, left: 3 } });
  await logic.library.freshen(Infinity);
  const { hits } = await logic.library.ask('find', { count: 10 });
  expect(hits.map(({ path }) => path).sort()).toEqual(['ended/a0.pdf', 'ended/a1.pdf', 'waiting/b0.pdf']);

  logic.engine.tell({ kind: 'command', command: { on: 'batch', id: 2, action: 'resume' } });
  const { until } = queue.stateOf('strict.test', now);
  expect((until - now) / 60_000).toBeCloseTo(59, 0);
});

test.each(FORMATS)('work that was under way in format %i is carried to its end', async (format) => {
  const blocks = await restore(format, '-busy');
  const [startedAt, asked] = [Date.now(), []];
  const send = async ({ url, headers: { range } }) => {
    const { hostname, pathname } = new URL(url);
    asked.push([hostname + pathname, range, Math.round((Date.now() - startedAt) / 60_000)]);
    const reply = (status, headers, bytes) => ({
      is: 'reply',
      reply: { url, at: Date.now(), status, headers },
      body: bodyOf([bytes]),
    });
    const listing = '<title>Index of /pub/sub</title><a href="b.pdf">b</a><a href="c.pdf">c</a>';
    if (pathname.endsWith('/')) return reply(200, { 'content-type': 'text/html' }, Buffer.from(listing));
    const bytes = bytesFor(pathname, 200);
    return range
      ? reply(206, { etag: '"v1"', 'content-range': 'bytes 60-199/200' }, bytes.subarray(60))
      : reply(200, {}, bytes);
  };
  const { disk } = await carryOn(blocks, send);

  expect(asked.sort()).toEqual([
    ['cut.test/cut.iso', 'bytes=60-', 0],
    ['strict.test/strict0.pdf', undefined, 59],
    ['tree.test/pub/sub/', undefined, 0],
    ['tree.test/pub/sub/b.pdf', undefined, 0],
    ['tree.test/pub/sub/c.pdf', undefined, 0],
  ]);
  expect(disk.get('cut/cut.iso')).toEqual(bytesFor('/cut.iso', 200));
  expect([...disk.keys()].filter((path) => path.endsWith('.pdf')).sort()).toEqual([
    'tree/pub/sub/b.pdf',
    'tree/pub/sub/c.pdf',
  ]);
  const zip = unzipSync(disk.get('zip/zip.zip'));
  for (const name of ['zip0.pdf', 'zip1.pdf', 'strict0.pdf'])
    expect(Buffer.from(zip[name])).toEqual(bytesFor(`/${name}`, 200));
});

// The first format had none of these.
test.each(FORMATS.slice(1))(
  'a check, a crawl and a page that waits for a part in format %i are carried to their end',
  async (format) => {
    const blocks = await restore(format, '-pages');
    const asked = [];
    const send = async ({ url, headers }) => {
      const { hostname, pathname } = new URL(url);
      if (!url.endsWith('sitemap.xml')) asked.push([hostname + pathname, headers['if-none-match']]);
      const [status, type, body] = {
        '/pub/b.pdf': [304, '', ''],
        '/docs/two.html': [200, 'text/html', '<title>Two</title><a href="one.html">One</a><a href="./">Start</a>'],
        '/late.svg': [200, 'image/svg+xml', '<svg id="late"/>'],
      }[pathname] ?? [404, '', ''];
      return {
        is: 'reply',
        reply: { url, at: Date.now(), status, headers: { 'content-type': type } },
        body: bodyOf([Buffer.from(body)]),
      };
    };
    const { disk, queue } = await carryOn(blocks, send);
    const text = (ending) => String([...disk].find(([path]) => path.endsWith(ending))?.[1]);

    expect(asked.sort()).toEqual([
      ['crawl.test/docs/two.html', undefined],
      ['kept.test/pub/b.pdf', '"v1"'],
      ['page.test/late.svg', undefined],
    ]);
    expect([2, 3, 4].map((id) => batchRow(queue.batch(id).summary).tally)).toMatchObject([
      { unchanged: 2 },
      { savedPage: 3 },
      { savedPage: 1 },
    ]);
    expect(text('docs/two.html')).toMatch(/href="one.html".*href="index.html"/);
    expect(text('Story.html').match(/<img src="data:image\/svg/g)).toHaveLength(2);
  },
);

test("format 2's chain of checks becomes one source, with its schedule, runs and history", async () => {
  const blocks = await restore(2, '-pages', { watches: [{ batch: 2, period: 'weekly', lastAt: 0 }] });
  const send = async ({ url }) => ({
    is: 'reply',
    reply: { url, at: Date.now(), status: url.endsWith('b.pdf') ? 304 : 404, headers: {} },
    body: null,
  });
  const { sources, store, queue } = await carryOn(blocks, send);
  expect(sources.rows([])).toMatchObject([
    { batch: 2, period: 'weekly', folder: 'kept', runs: [{}], latest: { news: { added: 0, changed: 0, gone: 0 } } },
  ]);
  expect((await store.sources.members(1)).map(({ url }) => new URL(url).pathname)).toEqual([
    '/pub/',
    '/pub/a.pdf',
    '/pub/b.pdf',
  ]);
  expect([
    queue.batch(1),
    (await store.history.page()).filter(({ file }) => file.path.includes('kept')).length,
  ]).toEqual([undefined, 2]);
});
