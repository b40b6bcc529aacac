import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../core/batch/batch';
import type { Fetched, Loaded } from '../../core/copy/part';
import type { Capture } from '../../core/http/hop';
import { freshUntil, validatorsOf } from '../../core/link/conditional';
import type { Lack } from '../../core/link/parts-report';
import { isFailure, outcomeOf } from '../../core/link/status';
import { keyOfPart } from '../../core/take/key';
import { wholeOf, type Staging } from '../staging/staging';
import type { Store } from '../store/store';
import type { Head } from '../transfer/job';

const HEADS_CACHED = 5000;
const LOADED_BYTES = 128e6;

/** What a page's process has handed over serves only that origin's pages. */
const keyOfLoaded = (batch: number, page: string, url: string): string => `${batch} ${new URL(page).origin} ${url}`;

/** Reads the parts that a batch has fetched for its pages. */
export class PageParts {
  readonly #store: Store;
  readonly #staging: Staging;
  readonly #flush: () => Promise<unknown>;
  readonly #captures = new LRUCache<number, Capture>({ max: HEADS_CACHED });

  /** Not stored: after a restart, or once it has dropped out, a part is fetched. */
  readonly #loaded = new LRUCache<string, Fetched>({
    maxSize: LOADED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1000,
  });

  constructor(store: Store, staging: Staging, flush: () => Promise<unknown>) {
    this.#store = store;
    this.#staging = staging;
    this.#flush = flush;
  }

  /** Takes what the tab of the page at this address had loaded. */
  offer(batch: number, page: string, parts: Loaded[] = []): void {
    for (const part of parts) this.#loaded.set(keyOfLoaded(batch, page, part.asked), part);
  }

  loadedBy(batch: number, page: string, url: string): Fetched | undefined {
    return this.#loaded.get(keyOfLoaded(batch, page, url));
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
    const { reply, sha256 } = capture;
    const { url: from, ...validators } = validatorsOf(reply);
    const marks = { sha256, ...(from === url && validators), freshUntil: freshUntil(reply) };
    return { url: from, type: reply.headers['content-type'] ?? '', bytes: await wholeOf(bytes), marks };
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
