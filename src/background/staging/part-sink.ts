import type { IHasher } from 'hash-wasm';
import type { Bytes, Sink } from './staging';

/** One part is being filled while another is being written, so a crash costs two at most. */
const PART_BYTES = 8 * 1024 * 1024;
const IN_MEMORY_BYTES = 1024 * 1024;
const FIRST_BUFFER_BYTES = 32 * 1024;

export interface PartTarget {
  /** Stores the next part. `hashState` covers the body up to its end, and is left out for the last. */
  append(bytes: Uint8Array<ArrayBuffer>, hashState?: Uint8Array): Promise<void>;
  /** Ends the body: with all its bytes, if none were appended. */
  close(inMemory?: Uint8Array<ArrayBuffer>): Promise<Bytes>;
}

/** Cuts a stream into parts through two reused buffers, so that memory does not grow with the body. */
export class PartSink implements Sink {
  size: number;
  readonly #hasher: IHasher;
  readonly #target: PartTarget;
  #buffer = new Uint8Array(FIRST_BUFFER_BYTES);
  #spare = new Uint8Array(0);
  #filled = 0;
  #writing: Promise<void> = Promise.resolve();

  constructor(hasher: IHasher, size: number, target: PartTarget) {
    this.#hasher = hasher;
    this.size = size;
    this.#target = target;
  }

  async write(chunk: Uint8Array): Promise<void> {
    for (let rest = chunk; rest.length > 0;) {
      const piece = rest.subarray(0, PART_BYTES - this.#filled);
      rest = rest.subarray(piece.length);
      this.#makeRoom(this.#filled + piece.length);
      this.#buffer.set(piece, this.#filled);
      this.#hasher.update(piece);
      this.#filled += piece.length;
      this.size += piece.length;
      if (this.#filled === PART_BYTES) await this.#flush(this.#hasher.save());
    }
  }

  async suspend(): Promise<void> {
    if (this.#filled > 0) await this.#flush(this.#hasher.save());
    await this.#writing;
  }

  async finish(): Promise<{ bytes: Bytes; sha256: string }> {
    const sha256 = this.#hasher.digest('hex');
    if (this.size === this.#filled && this.size <= IN_MEMORY_BYTES) {
      return { bytes: await this.#target.close(this.#buffer.slice(0, this.#filled)), sha256 };
    }
    await this.#flush();
    await this.#writing;
    return { bytes: await this.#target.close(), sha256 };
  }

  #makeRoom(needed: number): void {
    if (needed <= this.#buffer.length) return;
    const larger = new Uint8Array(Math.min(PART_BYTES, 4 * needed));
    larger.set(this.#buffer.subarray(0, this.#filled));
    this.#buffer = larger;
  }

  async #flush(hashState?: Uint8Array): Promise<void> {
    await this.#writing;
    this.#writing = this.#target.append(this.#buffer.subarray(0, this.#filled), hashState);
    // The next flush reports a failure; until then it must not count as unhandled.
    this.#writing.catch(() => {});
    [this.#buffer, this.#spare] = [this.#spare, this.#buffer];
    this.#filled = 0;
  }
}
