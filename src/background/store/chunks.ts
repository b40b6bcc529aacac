import type { Link } from '../../core/links/link';
import { CHUNK_LINKS, readChunk } from '../../core/links/list';
import type { PackedList } from '../../protocol';

type Chunks = Pick<PackedList, 'chunks' | 'ends'>;

export async function chunkOf({ chunks, ends }: Chunks, nth: number): Promise<Link[]> {
  return readChunk(await chunks.slice(ends[nth - 1] ?? 0, ends[nth]).text());
}

/** Goes through a whole list, holding one chunk at a time. `first` is the position of each chunk's first link. */
export async function* chunksOf(list: Chunks): AsyncGenerator<{ first: number; links: Link[] }> {
  for (let nth = 0; nth < list.ends.length; nth++) yield { first: nth * CHUNK_LINKS, links: await chunkOf(list, nth) };
}
