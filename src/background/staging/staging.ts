import { createSHA256 } from 'hash-wasm';
import type { Hop } from '../../core/http/hop';
import { PieceReader } from './piece-reader';

export type Block = Uint8Array<ArrayBuffer>;

/** A body's bytes: in memory if it is small, else backed by files. */
export type Bytes = Uint8Array<ArrayBuffer> | Blob;

/** The start of a body that a transfer left behind. */
export interface Unfinished {
  reply: Hop;
  size: number;
}

/** Takes one body, hashing it on the way. */
export interface Sink {
  readonly size: number;
  write(chunk: Uint8Array): Promise<void>;
  /** Leaves what it has for a later transfer. */
  suspend(): Promise<void>;
  finish(): Promise<{ bytes: Bytes; sha256: string }>;
}

/** Holds each link's body from its first byte until its output has it. */
export interface Staging {
  unfinished(id: number): Promise<Unfinished | undefined>;
  /** Starts a body anew. Only one that is a `reply` can be resumed. */
  begin(id: number, reply?: Hop): Promise<Sink>;
  /** Goes on from `unfinished`. */
  resume(id: number): Promise<Sink>;
  /** Whether it has anything of a body. */
  has(id: number): boolean;
  /** A finished body, unless it was lost. */
  read(id: number): Promise<Bytes | undefined>;
  /** Makes a finished body outlive the worker. False if it was lost. */
  keep(id: number): Promise<boolean>;
  discard(id: number): Promise<void>;
}

export async function openingOf(bytes: Bytes, length: number): Promise<Uint8Array> {
  return bytes instanceof Blob ? new Uint8Array(await bytes.slice(0, length).arrayBuffer()) : bytes.subarray(0, length);
}

/** Goes through a body piece by piece. Each piece is good only until the next is asked for, as they share a buffer. */
export async function* piecesOf(bytes: Bytes): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  if (!(bytes instanceof Blob)) {
    yield bytes;
    return;
  }
  const reader = new PieceReader(bytes.stream(), bytes.size);
  for (let piece = await reader.next(); piece; piece = await reader.next()) yield piece;
}

export const sizeOf = (bytes: Bytes): number => (bytes instanceof Blob ? bytes.size : bytes.length);

export const wholeOf = (bytes: Bytes): Promise<Uint8Array> => openingOf(bytes, sizeOf(bytes));

/** Stages a body that Mosey has made. */
export async function stage(
  staging: Staging,
  id: number,
  chunks: AsyncIterable<Uint8Array> | Iterable<Bytes>,
  signal?: AbortSignal,
): ReturnType<Sink['finish']> {
  const sink = await staging.begin(id);
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    if (chunk instanceof Blob) for await (const piece of piecesOf(chunk)) await sink.write(piece);
    else await sink.write(chunk);
  }
  return sink.finish();
}

export async function sha256Of(bytes: Bytes): Promise<string> {
  const hasher = await createSHA256();
  for await (const piece of piecesOf(bytes)) hasher.update(piece);
  return hasher.digest();
}
