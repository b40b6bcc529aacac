// The worker's real logic on a virtual clock, with hosts that are plain functions and a disk that is a map.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { setImmediate as turn } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { assemble } from '../../src/background/assemble';
import { Rows } from '../../src/background/requests/rows';
import { Store } from '../../src/background/store/store';
import { ListBuilder } from '../../src/core/lists/list';
import { readList } from '../../src/core/lists/read';
import { overview } from '../../src/core/view/overview';
import { packList } from '../../src/protocol';
import { libraryInMemory } from './library';
import { bodyOf, MemoryBlocks } from './memory-blocks';
import { sameThread } from './same-thread';
import { bytesFor, sha256 } from './site';

/** Options for a folder that Mosey can see. */
export const IN_SIGHT = { folder: 'to/here/f', destination: 'command' };

export const fileAt = (url) => bytesFor(url, 3000);

/** A reply is a status, a page, JSON, `{ to }`, or `{ type, body, headers }`. With none, there is a file. */
function replyTo(url, given) {
  if (typeof given === 'number') return { status: given };
  if (typeof given === 'string')
    return { type: given.startsWith('<?xml') ? 'application/xml' : 'text/html', body: given };
  if (given === undefined) return { type: 'application/octet-stream', body: fileAt(url) };
  return (given.to ?? given.body ?? given.headers) ? given : { type: 'application/json', body: JSON.stringify(given) };
}

/** Runs a pasted text as a batch until it ends or needs the user. `served` is a function, or replies by address. */
export async function run(text, served, { disk = new Map(), ...options } = {}, newWork) {
  globalThis.indexedDB = new IDBFactory();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'], now: 1.8e12 });
  onTestFinished(() => void vi.useRealTimers());
  const [requests, blobs, writes, drawn] = [[], [], [], []];
  const send = async ({ url, cookies, referer, headers: sent }) => {
    const isRobots = /\/(robots\.txt|sitemap\.xml)$/.test(url) && !text.includes(url);
    if (!isRobots) requests.push({ url, cookies, referer, authorization: sent.authorization });
    const given =
      (typeof served === 'function' ? served(url, sent, cookies) : served[url]) ?? (isRobots ? 404 : undefined);
    const { to, status = to ? 302 : 200, type, body = '', headers } = replyTo(url, given);
    const reply = { url, at: Date.now(), status, headers: { 'content-type': type, ...headers } };
    return to
      ? { is: 'redirect', hop: reply, target: to }
      : { is: 'reply', reply, body: bodyOf(body ? [Buffer.from(body)] : []) };
  };
  // The command's paths begin with two names that stand for its folder.
  const onDisk = (path) => path.replace(/^f\//, '');
  const [ended, askLibrary] = [new Map(), libraryInMemory()];
  const downloader = {
    withUrl: (bytes, use) => use(String(blobs.push(bytes) - 1)),
    async download(nth, wanted, { replaces }) {
      const bytes = Buffer.from(await new Blob([blobs[nth]]).arrayBuffer());
      let path = wanted;
      for (let count = 1; !replaces && disk.has(onDisk(path)); count++)
        path = wanted.replace(/(\.\w+)?$/, ` (${count})$1`);
      writes.push(path);
      disk.set(onDisk(path), bytes);
      return ended.set(nth, { fullPath: `/downloads/${path}` }).get(nth);
    },
    recover: async (nth) => ended.get(nth),
    abandon: async () => {},
  };
  const conditionOf = ({ path, sha256: sum }) =>
    !disk.has(onDisk(path)) ? 'missing' : sha256(disk.get(onDisk(path))) === sum ? 'same' : 'changed';
  const askCommand = {
    conditionsOf: async (files) => files.map(conditionOf),
    read: async (path) => disk.get(onDisk(path))?.toString('base64') ?? null,
  };
  /** So many more requests and saves until the worker is killed. */
  let [fuse, life, isKilled] = [Infinity, 0, false];
  const mortal =
    (work, own = life) =>
    async (...all) => {
      const value = own === life ? await work(...all) : undefined;
      if (own === life && --fuse === 0) {
        [life, isKilled, nextInMs] = [life + 1, true, Infinity];
        for (const connection of indexedDB._databases.get('mosey').connections) connection.close();
      }
      return own === life ? value : new Promise(() => {});
    };
  let [nextInMs, remindAt] = [0, Infinity];
  const wake = async (own = life) => {
    const woken = await assemble({
      store: await Store.open(),
      blocks: new MemoryBlocks(),
      http: { send: mortal(send) },
      askCommand,
      askLibrary,
      tabs: {
        async send({ url }) {
          drawn.push(url);
          const reply = {
            url,
            at: Date.now(),
            status: 200,
            headers: { 'content-type': 'text/html' },
            drawn: { asked: [] },
          };
          return { is: 'reply', reply, body: bodyOf([Buffer.from(`<title>Drawn</title>${url}`)]) };
        },
      },
      downloader: { ...downloader, download: mortal((...all) => downloader.download(...all)) },
      labels: { language: 'en', contents: 'Contents', start: 'Start', title: 'Title', date: 'Saved', address: 'Link' },
      inspect: async () => undefined,
      readers: sameThread(newWork),
      random: () => 0.5,
      hasCookies: async () => false,
      remind: (ms) => (remindAt = Date.now() + ms),
      progressed: () => {},
      stepped: (ms) => own === life && (nextInMs = ms),
    });
    woken.destinations.command.useFor(IN_SIGHT.folder);
    return woken;
  };
  let logic = await wake();
  const settle = async () => {
    for (let quiet = 0, turns = 0; quiet < 20; await turn()) {
      quiet = nextInMs === Infinity ? quiet + 1 : 0;
      if (nextInMs > 0) vi.advanceTimersToNextTimer();
      // The store lets a few milliseconds pass between writes, and work waits for those.
      else if (++turns % 200 === 0) vi.advanceTimersByTime(10);
    }
    if (isKilled) {
      [isKilled, logic] = [false, await wake()];
      logic.engine.tell({ kind: 'time' });
      return settle();
    }
    const [batch] = overview(
      logic.engine.queue,
      logic.batches.closed,
      { hosts: 0, batches: 1 },
      0,
      logic.sources.hidden,
    ).batches;
    const read = (filter) => new Rows(logic).read({ batch: batch?.id ?? 0, from: 0, count: 500, filter });
    const [{ rows }, all] = [await read(), await read({ withLeftOut: true })];
    const leftOut = Object.fromEntries(all.rows.flatMap(({ url, reason }) => (reason ? [[url, reason]] : [])));
    const files = [...disk.keys()]
      .filter((path) => !/^(manifest|SHA256SUMS|Contents|_mosey)(-\d|\.csv|\.html|\/|$)/.test(path))
      .sort();
    const failures = rows.flatMap(({ failure }) => failure?.cause ?? []);
    const command = (action, more) => (
      logic.engine.tell({ kind: 'command', command: { on: 'batch', id: batch.id, action, ...more } }),
      settle()
    );
    /** With `killAfter`, the worker is killed after so many requests and saves, and wakes again. */
    const again = async (killAfter = Infinity) => {
      [requests.length, fuse] = [0, killAfter];
      vi.advanceTimersByTime(1000);
      logic.sources.check(batch.id).catch(() => {});
      return settle().finally(() => (fuse = Infinity));
    };
    /** The worker ends, the system clock moves, and an alarm or the browser's start wakes it. */
    const wakeAt = async (at) => {
      vi.setSystemTime(at);
      logic = await wake();
      const due = logic.sources.runDue();
      logic.engine.tell({ kind: 'time' });
      return settle()
        .then(() => due)
        .then(settle);
    };
    return {
      writes,
      drawn,
      tell: (given) => (logic.engine.tell({ kind: 'command', command: given }), settle()),
      again,
      wakeAt,
      remindAt,
      logic,
      batch,
      rows,
      leftOut,
      idOf: (url) => all.rows.find((row) => row.url === url).id,
      files,
      failures,
      disk,
      command,
      settle,
      requests,
      asked: requests.map(({ url }) => url),
    };
  };
  const list = new ListBuilder();
  await readList({ text }, list, {});
  const { chunks, index } = list.finish();
  await logic.sources.start(packList(chunks, index), { folder: 'f', ...options });
  return settle();
}
