import type { Link } from '../../core/links/link';
import { CHUNK_LINKS } from '../../core/links/list';
import { batchOf, linkId, positionOf } from '../../core/queue/link-id';
import type { PackedList } from '../../protocol';
import { chunkOf } from './chunks';
import type { Store } from './store';

const CHUNKS_CACHED = 64;

/** Reads links from stored lists, holding only the chunks that were used last. */
export class Lists {
  readonly #store: Store;
  readonly #lists = new Map<number, Promise<PackedList>>();
  readonly #chunks = new Map<number, Promise<Link[]>>();

  constructor(store: Store) {
    this.#store = store;
  }

  async link(id: number): Promise<Link> {
    const position = positionOf(id);
    const chunk = await this.#chunk(batchOf(id), Math.floor(position / CHUNK_LINKS));
    const link = chunk[position % CHUNK_LINKS];
    if (!link) throw new RangeError(`There is no link ${id}`);
    return link;
  }

  forget(): void {
    this.#lists.clear();
    this.#chunks.clear();
  }

  #chunk(batch: number, nth: number): Promise<Link[]> {
    const key = linkId(batch, nth);
    const chunk = this.#chunks.get(key) ?? this.#read(batch, nth);
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    const [oldest = key] = this.#chunks.keys();
    if (this.#chunks.size > CHUNKS_CACHED) this.#chunks.delete(oldest);
    return chunk;
  }

  async #read(batch: number, nth: number): Promise<Link[]> {
    const list = this.#lists.get(batch) ?? this.#store.list(batch);
    this.#lists.set(batch, list);
    try {
      return await chunkOf(await list, nth);
    } catch (error) {
      // A failed read must not be served from the cache.
      this.forget();
      throw error;
    }
  }
}
