// Every released format must open whole. The fixtures were written by `scripts/store-fixture.mjs`, and never change.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { afterEach, expect, test, vi } from 'vitest';
import { assemble } from '../../src/background/assemble';
import { Rows } from '../../src/background/rows';
import { FORMAT_VERSION } from '../../src/background/store/schema';
import { Store } from '../../src/background/store/store';
import { MemoryParts } from '../support/memory-parts';

afterEach(() => vi.useRealTimers());

const revive = (_, value) => (value?.$kind ? new globalThis[value.$kind](value.values).valueOf() : value);

async function restore(format) {
  const { writtenAt, stores } = JSON.parse(readFileSync(`test/fixtures/store-${format}.json`, 'utf8'), revive);
  globalThis.indexedDB = new IDBFactory();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'], now: writtenAt + 60_000 });
  const upgrade = (db) => {
    for (const [name, { keyPath, keys, values }] of Object.entries(stores)) {
      const store = db.createObjectStore(name, { keyPath });
      for (const [nth, value] of values.entries()) void store.put(value, keyPath ? undefined : keys[nth]);
    }
  };
  (await openDB('mosey', format, { upgrade })).close();
}

test.each(Array.from({ length: FORMAT_VERSION }, (_, nth) => nth + 1))(
  'a store of format %i opens whole',
  async (format) => {
    await restore(format);
    const logic = await assemble({
      store: await Store.open(),
      parts: new MemoryParts(),
      random: () => 0.5,
      stepped: () => {},
    });
    const { ledger } = logic.engine;
    const rowsOf = async (batch) =>
      (await new Rows(logic).read({ batch, from: 0, count: 10 })).rows.map(({ url, mark, file }) => [
        new URL(url).pathname,
        mark,
        file?.path,
      ]);

    expect(ledger.settings).toMatchObject({
      minGapMs: 100,
      retries: 7,
      rules: [{ pattern: 'slow.test', minGapMs: 9000 }],
    });
    expect(await rowsOf(1)).toEqual([
      ['/a0.pdf', 'saved', 'ended/a0.pdf'],
      ['/a1.pdf', 'saved', 'ended/a1.pdf'],
      ['/gone0.pdf', 'notFound', undefined],
    ]);
    expect((await rowsOf(2)).map(([path]) => path)).toEqual([
      '/b0.pdf',
      '/strict0.pdf',
      '/strict1.pdf',
      '/strict2.pdf',
    ]);
    expect(ledger.batches.get(2)).toMatchObject({ isGoing: false, progress: { done: 1, left: 3 } });
    const { entries } = await logic.store.history.search(() => true);
    expect(entries.map(({ file }) => file.path).sort()).toEqual(['ended/a0.pdf', 'ended/a1.pdf', 'waiting/b0.pdf']);

    logic.engine.tell({ kind: 'command', command: { on: 'batch', id: 2, action: 'resume' } });
    const { until } = ledger.scheduler.stateOf('strict.test', ledger.now);
    expect((until - ledger.now) / 60_000).toBeCloseTo(59, 0);
  },
);
