import { batchOf, positionOf } from '../../core/link/id';
import type { Link } from '../../core/link/link';
import { CHUNK_LINKS } from '../../core/lists/list';
import { chunkOf, chunksOf } from './chunks';
import type { Segment } from './schema';
import { StorageError, storing } from './storage-error';
import type { Store } from './store';

const CHUNKS_CACHED = 64;
const SEGMENTS_CACHED = 16;

const holds = ({ id: first, index }: Segment, id: number): boolean => id >= first && id < first + index.entries.length;

/** Reads links from stored lists, holding only the chunks that were used last. */
export class Lists {
  readonly #store: Store;
  readonly #flush: () => Promise<unknown>;
  #segments: Segment[] = [];
  /** By the id of the first link. */
  readonly #chunks = new Map<number, Promise<Link[]>>();
  #finding: Promise<unknown> = Promise.resolve();

  /** `flush` stores what the queue has found so far. */
  constructor(store: Store, flush: () => Promise<unknown>) {
    this.#flush = flush;
    this.#store = store;
  }

  async link(id: number): Promise<Link> {
    const segment = this.#segments.find((one) => holds(one, id)) ?? (await this.#find(id));
    const chunk = await this.#chunk(segment, Math.floor((id - segment.id) / CHUNK_LINKS));
    const link = chunk[(id - segment.id) % CHUNK_LINKS];
    if (!link) throw new RangeError(`Batch ${batchOf(id)} has no link at ${positionOf(id)}`);
    return link;
  }

  /** Goes through a batch's whole list. `first` is the position of each chunk's first link. */
  async *all(batch: number): AsyncGenerator<{ first: number; links: Link[] }> {
    await this.#flush();
    for (const segment of await this.#store.segments(batch)) {
      for await (const { first, links } of chunksOf(segment)) yield { first: positionOf(segment.id) + first, links };
    }
  }

  /** One at a time, as many links at once tend to want the same segment, whose index may be megabytes. */
  #find(id: number): Promise<Segment> {
    const found = this.#finding.then(async () => {
      let segment = this.#segments.find((one) => holds(one, id)) ?? (await this.#store.segmentAt(id));
      if (!holds(segment, id)) segment = await this.#flush().then(() => this.#store.segmentAt(id));
      if (!holds(segment, id)) throw new StorageError(`The segment of the list that holds link ${id} is not stored`);
      this.#segments = [segment, ...this.#segments.filter((one) => one !== segment).slice(0, SEGMENTS_CACHED)];
      return segment;
    });
    this.#finding = found.catch(() => {});
    return found;
  }

  #chunk(segment: Segment, nth: number): Promise<Link[]> {
    const key = segment.id + nth * CHUNK_LINKS;
    const chunk = this.#chunks.get(key) ?? storing(() => chunkOf(segment, nth));
    chunk.catch(() => this.#chunks.delete(key));
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    const [oldest = key] = this.#chunks.keys();
    if (this.#chunks.size > CHUNKS_CACHED) this.#chunks.delete(oldest);
    return chunk;
  }
}
