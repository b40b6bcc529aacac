import { endHash, wholeSha256 } from '../../platform/threads/sha256';
import type { Block, Bytes, Sink } from './staging';

/** A write mostly waits for other threads, so three go on while a fourth block fills. A crash costs 16 MB at most. */
const WRITES_AT_ONCE = 3;
const BLOCK_BYTES = 4 * 1024 * 1024;
/** About a hundred bodies may be waiting for the browser, each with a copy in its Blob. */
const IN_MEMORY_BYTES = 512 * 1024;

/** Fresh memory costs more than copying into it, so a few buffers pass from one body to the next. */
const SPARE = { most: 8, buffers: [] as Block[] };

/** How much of a body is in its blocks. */
export interface Extent {
  size: number;
  blocks: number;
}

export interface BlockTarget {
  /** These two take the bytes away, and give them back. */
  hash(before: Uint8Array | undefined, bytes: Block): Promise<{ state: Uint8Array; bytes: Block }>;
  write(nth: number, bytes: Block): Promise<Block>;
  /** Called in order, as the blocks are whole. `hashState` is left out at the body's end. */
  checkpoint(extent: Extent, hashState?: Uint8Array): Promise<void>;
  /** Ends the body: with all its bytes, if none were written. */
  close(inMemory?: Uint8Array<ArrayBuffer>): Promise<Bytes>;
}

/** Cuts a stream into blocks through a few reused buffers, so that memory does not grow with the body. */
export class BlockSink implements Sink {
  size: number;
  readonly #target: BlockTarget;
  /** Each settles after the one before it, and gives its buffer back. */
  readonly #writes: Promise<Block>[] = [];
  #blocks: number;
  /** The state of the hash after every block so far. */
  #hashed: Promise<Uint8Array | undefined>;
  #buffer = new Uint8Array(0);
  #filled = 0;

  constructor(target: BlockTarget, from?: Extent & { hashState: Uint8Array }) {
    this.#target = target;
    this.size = from?.size ?? 0;
    this.#blocks = from?.blocks ?? 0;
    this.#hashed = Promise.resolve(from?.hashState);
  }

  async write(chunk: Uint8Array): Promise<void> {
    for (let rest = chunk; rest.length > 0;) {
      const piece = rest.subarray(0, BLOCK_BYTES - this.#filled);
      rest = rest.subarray(piece.length);
      this.#makeRoom(this.#filled + piece.length);
      this.#buffer.set(piece, this.#filled);
      this.#filled += piece.length;
      this.size += piece.length;
      if (this.#filled === BLOCK_BYTES) await this.#flush('block');
    }
  }

  async suspend(): Promise<void> {
    if (this.#filled > 0) await this.#flush('block');
    await this.#settle();
  }

  async finish(): Promise<{ bytes: Bytes; sha256: string }> {
    const rest = this.#buffer.subarray(0, this.#filled);
    const whole = this.#blocks === 0 ? await wholeSha256(rest) : undefined;
    if (whole !== undefined && this.size <= IN_MEMORY_BYTES) {
      const bytes = rest.length < this.#buffer.length ? rest.slice() : rest;
      spare(this.#buffer);
      return { bytes: await this.#target.close(bytes), sha256: whole };
    }
    await this.#flush(whole === undefined ? 'last' : 'only');
    await this.#settle();
    return { bytes: await this.#target.close(), sha256: whole ?? (await endHash(await this.#hashed)) };
  }

  /** Most small bodies come as one chunk, which then fits exactly. */
  #makeRoom(needed: number): void {
    if (needed <= this.#buffer.length) return;
    const isSmall = this.#blocks === 0 && needed <= IN_MEMORY_BYTES / 4;
    const larger = isSmall
      ? new Uint8Array(this.size === 0 ? needed : 4 * needed)
      : (SPARE.buffers.pop() ?? new Uint8Array(BLOCK_BYTES));
    larger.set(this.#buffer.subarray(0, this.#filled));
    this.#buffer = larger;
  }

  async #flush(which: 'block' | 'last' | 'only'): Promise<void> {
    const [bytes, earlier, nth] = [this.#buffer.subarray(0, this.#filled), this.#writes.at(-1), this.#blocks++];
    const extent = { size: this.size, blocks: this.#blocks };
    const hashed = this.#hashed.then(async (before) =>
      which === 'only' ? { state: before, bytes } : this.#target.hash(before, bytes),
    );
    const written = hashed.then((done) => this.#target.write(nth, done.bytes));
    const stored = Promise.allSettled([earlier, written]).then(async () => {
      const [{ state }, { buffer }] = await Promise.all([hashed, written, earlier]);
      await this.#target.checkpoint(extent, which === 'block' ? state : undefined);
      return new Uint8Array(buffer);
    });
    this.#hashed = hashed.then(({ state }) => state);
    // A failure is reported when its buffer is wanted, once no write is left that could cross the next attempt's.
    for (const one of [stored, this.#hashed]) one.catch(() => {});
    const oldest = this.#writes.push(stored) > WRITES_AT_ONCE ? this.#writes.shift() : undefined;
    this.#buffer = (await oldest?.catch(() => stored)) ?? new Uint8Array(0);
    this.#filled = 0;
  }

  async #settle(): Promise<void> {
    await this.#writes.at(-1);
    for (const buffer of [this.#buffer, ...(await Promise.all(this.#writes.splice(0)))]) spare(buffer);
    this.#buffer = new Uint8Array(0);
  }
}

function spare(buffer: Block): void {
  if (buffer.length === BLOCK_BYTES && SPARE.buffers.length < SPARE.most) SPARE.buffers.push(buffer);
}
