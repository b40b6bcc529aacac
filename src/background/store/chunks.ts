import type { Link } from '../../core/link/link';
import { CHUNK_LINKS, readChunk } from '../../core/lists/list';
import { keyOf } from '../../core/take/key';
import type { Take } from '../../core/take/take';
import type { PackedList } from '../../protocol';
import { linkOfFormat2 } from './migrations';

const CHUNKS_PER_READ = 20;

/** A long list lies in a Blob. The few links that a reply adds are strings, as each Blob is a file on disk. */
export type Chunks = (Pick<PackedList, 'chunks' | 'ends'> | { chunks: string[] }) & {
  /** A migration cannot read a Blob, so it marks the list, whose links are then migrated as they are read. */
  isOfFormat2?: boolean;
};

const linksIn = (list: Chunks, text: string): Link[] =>
  list.isOfFormat2 ? readChunk(text).map(linkOfFormat2) : readChunk(text);

export async function chunkOf(list: Chunks, nth: number): Promise<Link[]> {
  const text =
    'ends' in list ? await list.chunks.slice(list.ends[nth - 1] ?? 0, list.ends[nth]).text() : list.chunks[nth];
  return text === undefined ? [] : linksIn(list, text);
}

/** Goes through a whole list, holding one chunk at a time. `first` is the position of each chunk's first link. */
export async function* chunksOf(list: Chunks): AsyncGenerator<{ first: number; links: Link[] }> {
  if (!('ends' in list)) {
    for (const [nth, chunk] of list.chunks.entries()) yield { first: nth * CHUNK_LINKS, links: linksIn(list, chunk) };
    return;
  }
  const { chunks, ends } = list;
  // Each read of a Blob is a round trip, so many chunks are fetched at once.
  for (let from = 0; from < ends.length; from += CHUNKS_PER_READ) {
    const to = Math.min(from + CHUNKS_PER_READ, ends.length);
    const start = (nth: number): number => (ends[nth - 1] ?? 0) - (ends[from - 1] ?? 0);
    const bytes = new Uint8Array(await chunks.slice(ends[from - 1] ?? 0, ends[to - 1]).arrayBuffer());
    for (let nth = from; nth < to; nth++) {
      yield {
        first: nth * CHUNK_LINKS,
        links: linksIn(list, new TextDecoder().decode(bytes.subarray(start(nth), start(nth + 1)))),
      };
    }
  }
}

export async function keysOf(list: Chunks, take: Take): Promise<Float64Array> {
  const keys = [];
  for await (const { links } of chunksOf(list)) keys.push(...links.map((link) => keyOf(link, take)));
  return Float64Array.from(keys);
}
