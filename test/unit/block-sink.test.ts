import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BlockSink } from '../../src/background/staging/block-sink';
import { hash, moved } from '../support/memory-blocks';
import { seeded } from '../support/random';
import { bytesFor, MB, sha256 } from '../support/site';

const BODY = bytesFor('body', 29 * MB + 7);

/** A disk on which writes end in any order. */
function disk(seed, failingBlock) {
  const random = seeded(seed);
  const state = { blocks: [], checkpoints: [], writing: 0 };
  const target = {
    hash,
    async write(nth, bytes) {
      state.writing++;
      for (let turns = random() * 20; turns > 0; turns--) await turn();
      state.writing--;
      if (nth === failingBlock) throw new Error('No room');
      state.blocks[nth] = Buffer.from(bytes);
      return moved(bytes);
    },
    async checkpoint({ size, blocks }) {
      const stored = Array.from({ length: blocks }, (_, nth) => state.blocks[nth]?.length ?? NaN);
      expect(stored.reduce((sum, length) => sum + length)).toBe(size);
      state.checkpoints.push(size);
    },
    close: async (inMemory) => inMemory ?? Buffer.concat(state.blocks),
  };
  return { state, sink: new BlockSink(target) };
}

async function pour({ state, sink }, body) {
  for (let at = 0; at < body.length; at += 700_000) {
    await sink.write(body.subarray(at, at + 700_000));
    expect(sink.size - (state.checkpoints.at(-1) ?? 0)).toBeLessThanOrEqual(16 * MB);
  }
  return sink.finish();
}

test.each([0, 1, MB / 2, MB / 2 + 1, 4 * MB, 4 * MB + 1, BODY.length])(
  'a body of %d bytes comes out whole, with checkpoints in order and at most 16 MB behind',
  async (size) => {
    const [body, target] = [BODY.subarray(0, size), disk(size)];
    const done = await pour(target, body);
    expect([sha256(done.bytes), done.sha256]).toEqual([sha256(body), sha256(body)]);
    expect(target.state.checkpoints).toEqual(target.state.checkpoints.toSorted((a, b) => a - b));
  },
);

test.each([0, 2, 7])('when block %d fails, no checkpoint passes it, and no write is left running', async (nth) => {
  const target = disk(nth, nth);
  await expect(pour(target, BODY)).rejects.toThrow('No room');
  expect([target.state.checkpoints.length, target.state.writing]).toEqual([nth, 0]);
});
