import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../core/batch/batch';
import type { Capture } from '../../core/http/hop';
import type { Lack } from '../../core/link/parts-report';
import { isFailure, outcomeOf } from '../../core/link/status';
import { keyOfPart } from '../../core/take/key';
import type { Fetched } from '../../platform/threads/page-work';
import { wholeOf, type Staging } from '../staging/staging';
import type { Store } from '../store/store';
import type { Head } from '../transfer/job';

const HEADS_CACHED = 5000;

/** Reads the parts that a batch has fetched for its pages. */
export class PageParts {
  readonly #store: Store;
  readonly #staging: Staging;
  readonly #flush: () => Promise<unknown>;
  readonly #captures = new LRUCache<number, Capture>({ max: HEADS_CACHED });

  constructor(store: Store, staging: Staging, flush: () => Promise<unknown>) {
    this.#store = store;
    this.#staging = staging;
    this.#flush = flush;
  }

  /** Undefined for one that is still to be fetched. If it was fetched before, its id joins `lost`. */
  async lookUp(batch: BatchView, url: string, lost: number[]): Promise<Fetched | Lack | undefined> {
    const position = batch.positionOf(keyOfPart(url));
    if (position === undefined) return undefined;
    const [id, status] = [batch.idAt(position), batch.table.statusAt(position)];
    if (isFailure(status)) return status;
    if (status === 'leftOut') return 'action';
    if (outcomeOf(status) !== 'done') return undefined;
    const capture = this.#staging.has(id) ? await this.#captureOf(id) : undefined;
    const bytes = capture && (await this.#staging.read(id));
    if (!capture || !bytes) return void lost.push(id);
    return { url: capture.reply.url, type: capture.reply.headers['content-type'] ?? '', bytes: await wholeOf(bytes) };
  }

  /** The reply that a link would get, if its address has been fetched as a part. */
  async replyTo(batch: BatchView, url: string): Promise<Head | undefined> {
    const position = batch.table.counts.parts > 0 ? batch.positionOf(keyOfPart(url)) : undefined;
    if (position === undefined || batch.table.statusAt(position) !== 'saved') return undefined;
    const [capture, bytes] = await Promise.all([
      this.#captureOf(batch.idAt(position)),
      this.#staging.read(batch.idAt(position)),
    ]);
    return bytes && capture?.reply.url === url
      ? { is: 'reply', reply: capture.reply, body: new Blob([bytes]).stream() }
      : undefined;
  }

  forget(id: number): void {
    this.#captures.delete(id);
  }

  async #captureOf(id: number): Promise<Capture | undefined> {
    const stored = async (): Promise<Capture | undefined> => (await this.#store.results([id]))[0]?.capture;
    const capture = this.#captures.get(id) ?? (await stored()) ?? (await this.#flush().then(stored));
    this.#captures.set(id, capture);
    return capture;
  }
}
