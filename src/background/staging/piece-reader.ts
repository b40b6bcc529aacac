const MOST_BYTES = 512 * 1024;

/** Chromium collects a waiting reader that nothing else holds, and its read then never settles. */
const waiting = new Set<ReadableStreamBYOBReader>();

/** Reads a stream through one reused buffer, so each piece is good only until the next is asked for. */
export class PieceReader {
  readonly #reader: ReadableStreamBYOBReader;
  #buffer: ArrayBuffer;

  /** `expectedBytes` only keeps the buffer small for a small stream. */
  constructor(stream: ReadableStream<Uint8Array<ArrayBuffer>>, expectedBytes?: number) {
    this.#reader = stream.getReader({ mode: 'byob' });
    this.#buffer = new ArrayBuffer(Math.min(expectedBytes || MOST_BYTES, MOST_BYTES));
  }

  /** Undefined at the end. */
  async next(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const reader = this.#reader;
    waiting.add(reader);
    const { value, done } = await reader.read(new Uint8Array(this.#buffer)).finally(() => waiting.delete(reader));
    if (done) return undefined;
    this.#buffer = value.buffer;
    return value;
  }

  /** The first `limit` bytes, or as many as came before the stream ended or broke. */
  async upTo(limit: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(limit);
    let size = 0;
    while (size < limit) {
      const piece = (await this.next().catch(() => undefined))?.subarray(0, limit - size);
      if (!piece) break;
      bytes.set(piece, size);
      size += piece.length;
    }
    return bytes.subarray(0, size);
  }

  /** Frees the connection of a body that was not read to its end. */
  cancel(): void {
    this.#reader.cancel().catch(() => {});
  }
}
