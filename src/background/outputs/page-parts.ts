import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../core/batch/batch';
import { Part, type Lack } from '../../core/copy/part';
import type { Hop } from '../../core/http/hop';
import { isFailure, outcomeOf } from '../../core/link/status';
import { wholeOf, type Bytes, type Staging } from '../staging/staging';
import type { Store } from '../store/store';
import type { Head } from '../transfer/job';

/** Each costs about three times this with what is worked out from it. */
const CACHED_BYTES = 16 * 1024 * 1024;

/** Reads the parts that a batch has fetched for its pages. Those that many share stay in memory. */
export class PageParts {
  readonly #store: Store;
  readonly #staging: Staging;
  readonly #flush: () => Promise<unknown>;
  readonly #cache = new LRUCache<number, Part>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1000,
  });

  constructor(store: Store, staging: Staging, flush: () => Promise<unknown>) {
    this.#store = store;
    this.#staging = staging;
    this.#flush = flush;
  }

  /** Undefined for one that is still to be fetched. If it was fetched before, its id joins `lost`. */
  async lookUp(batch: BatchView, url: string, lost: number[]): Promise<Part | Lack | undefined> {
    const position = batch.positionOf({ url, part: 'other' });
    if (position === undefined) return undefined;
    const [id, status] = [batch.idAt(position), batch.table.statusAt(position)];
    if (isFailure(status)) return status;
    if (status === 'leftOut') return 'action';
    if (outcomeOf(status) !== 'done') return undefined;
    const part = this.#staging.has(id) ? (this.#cache.get(id) ?? (await this.#read(id))) : undefined;
    if (!part) lost.push(id);
    return part;
  }

  /** The reply that a link would get, if its address has been fetched as a part. */
  async replyTo(batch: BatchView, url: string): Promise<Head | undefined> {
    const position = batch.table.counts.parts > 0 ? batch.positionOf({ url, part: 'other' }) : undefined;
    const found =
      position !== undefined &&
      batch.table.statusAt(position) === 'saved' &&
      (await this.#fetched(batch.idAt(position)));
    return found && found.reply.url === url
      ? { is: 'reply', reply: found.reply, body: new Blob([found.bytes]).stream() }
      : undefined;
  }

  forget(id: number): void {
    this.#cache.delete(id);
  }

  async #read(id: number): Promise<Part | undefined> {
    const found = await this.#fetched(id);
    const part =
      found && new Part(found.reply.url, found.reply.headers['content-type'] ?? '', await wholeOf(found.bytes));
    if (part) this.#cache.set(id, part);
    return part;
  }

  async #fetched(id: number): Promise<{ reply: Hop; bytes: Bytes } | undefined> {
    const stored = async (): Promise<Hop | undefined> => (await this.#store.results([id]))[0]?.capture?.reply;
    const [bytes, reply] = await Promise.all([
      this.#staging.read(id),
      stored().then((found) => found ?? this.#flush().then(stored)),
    ]);
    return bytes && reply && { reply, bytes };
  }
}
