import { hashOn } from '../../src/platform/threads/sha256';

/** As between threads, whoever gives bytes away is left with none. */
export const moved = (bytes) => structuredClone(bytes, { transfer: [bytes.buffer] });

export async function hash(before, given) {
  const bytes = moved(given);
  return { state: await hashOn(before, bytes), bytes };
}

/** Stands in for the private file system. */
export class MemoryBlocks {
  folders = new Map();
  hash = hash;

  async freeBytes() {
    return this.free ?? Infinity;
  }

  async ids() {
    return [...this.folders.keys()];
  }

  async write(id, nth, bytes) {
    if (!this.folders.has(id)) this.folders.set(id, []);
    this.folders.get(id)[nth] = bytes.slice();
    return moved(bytes);
  }

  async join(id, count) {
    const blocks = this.folders.get(id)?.slice(0, count) ?? [];
    return blocks.length === count ? new Blob(blocks) : undefined;
  }

  async remove(id) {
    this.folders.delete(id);
  }
}

/** A reply's body that gives these chunks, and then ends, breaks, or hangs until it is aborted. */
export function bodyOf(chunks, ending, signal) {
  const rest = [...chunks];
  return new ReadableStream(
    {
      type: 'bytes',
      start: (stream) => signal?.addEventListener('abort', () => stream.error(signal.reason)),
      pull(stream) {
        if (rest.length > 0) stream.enqueue(new Uint8Array(rest.shift()));
        else if (ending === 'breaks') stream.error(new TypeError('network error'));
        else if (ending !== 'hangs') {
          stream.close();
          stream.byobRequest?.respond(0);
        }
      },
    },
    { highWaterMark: 0 },
  );
}

/** For staging that is never woken again. */
export const NO_STORE = {
  bodies: { load: async () => [], has: () => false },
  checkpoints: { all: async () => [], set: async () => {} },
};
