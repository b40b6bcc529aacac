// The real engine, when storage or Mosey's own code fails.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Engine } from '../../src/background/engine';
import { StorageError } from '../../src/background/store/storage-error';
import { newBatch } from '../../src/core/batch/record';
import { linkId } from '../../src/core/link/id';
import { DEFAULTS } from '../../src/core/settings/settings';
import { answerFor, linksOn, NO_MEMORY, pack, traitsOf } from '../support/simulation';

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => vi.useRealTimers());

const delivered = (job) => answerFor(job, `http://x/${job.id}`, 0);

function start(fetch) {
  const disk = { isFull: false, discarded: [] };
  const store = { commit: async () => (disk.isFull ? Promise.reject(new StorageError('full')) : undefined) };
  const world = {
    fetch: async (job) => fetch(job, disk),
    save: async () => ({ kind: 'saved', file: { path: 'a' } }),
    discard: async (id) => void disk.discarded.push(id),
    stepped: () => {},
  };
  const given = { settings: { ...DEFAULTS, receipts: false }, random: () => 0.5, traitsOf };
  const engine = new Engine(store, NO_MEMORY, given, { now: () => Date.now() }, world);
  engine.tell({
    kind: 'batch',
    batch: newBatch(1, { folder: '' }, { indexes: [pack(linksOn('x', 2)).index], seen: [] }, 0),
  });
  return { engine, disk, statuses: () => [0, 1].map((position) => engine.queue.batch(1).table.statusAt(position)) };
}

test('cancelling frees staged bytes though nothing can be stored', async () => {
  const { engine, disk } = start((_, state) => ((state.isFull = true), Promise.reject(new StorageError('full'))));
  await vi.advanceTimersByTimeAsync(1000);
  expect(engine.storageWorks).toBe(false);
  engine.tell({ kind: 'command', command: { on: 'batch', id: 1, action: 'cancel' } });
  await vi.advanceTimersByTimeAsync(1000);
  expect(disk.discarded).toEqual([linkId(1, 0)]);
});

test('the body of a saved file stays until its result is stored', async () => {
  const { engine, disk } = start((job, state) => ((state.isFull = job.id === linkId(1, 0)), delivered(job)));
  await vi.advanceTimersByTimeAsync(400);
  expect(disk.discarded).toEqual([]);
  disk.isFull = false;
  engine.tell({ kind: 'storage', works: true });
  await vi.advanceTimersByTimeAsync(2000);
  expect(disk.discarded).toEqual([linkId(1, 0), linkId(1, 1)]);
});

test.each([
  ['a transfer', () => Promise.reject(new DOMException('not about storage'))],
  ['the queue', () => ({ kind: 'delivered' })],
])('a bug in %s fails one link and stops nothing else', async (_, bug) => {
  const { engine, statuses } = start((job) => (job.id === linkId(1, 0) ? bug() : delivered(job)));
  await vi.advanceTimersByTimeAsync(2000);
  expect([statuses(), engine.storageWorks]).toEqual([['internal', 'saved'], true]);
});
