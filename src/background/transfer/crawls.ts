import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../core/batch/batch';
import { Evidence } from '../../core/take/evidence';
import { takeOf } from '../../core/take/takes';
import type { Receipts } from '../outputs/receipts';

const CRAWLS_KEPT = 16;

/** Keeps each crawl's evidence. After the worker has slept, it starts from the pages that were saved. */
export class Crawls {
  readonly #receipts: Receipts;
  readonly #all = new LRUCache<number, Promise<Evidence>>({ max: CRAWLS_KEPT });

  constructor(receipts: Receipts) {
    this.#receipts = receipts;
  }

  /** None for a batch that does not go from page to page. */
  evidenceOf(batch: BatchView): Promise<Evidence> | undefined {
    if (takeOf(batch.options).findsBy !== 'pages') return undefined;
    const known = this.#all.get(batch.id);
    if (known) return known;
    const evidence = this.#recall(batch);
    evidence.catch(() => this.#all.delete(batch.id));
    this.#all.set(batch.id, evidence);
    return evidence;
  }

  async #recall(batch: BatchView): Promise<Evidence> {
    const evidence = new Evidence();
    for await (const rows of batch.table.progress.done > 0 ? this.#receipts.rows(batch) : [])
      for (const { link, result } of rows) if (result?.file?.signs) evidence.recall(link.url, result.file.signs);
    return evidence;
  }
}
