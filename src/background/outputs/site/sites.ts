import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../../core/batch/batch';
import { takeOf } from '../../../core/take/takes';
import { Crawls } from '../../transfer/crawls';
import { SiteCopy, type SitePorts } from './site-copy';

const SITES_KEPT = 16;

export class Sites {
  readonly #ports: SitePorts & { crawls: Crawls };
  readonly #all = new LRUCache<number, SiteCopy>({ max: SITES_KEPT });

  constructor(ports: SitePorts & { crawls: Crawls }) {
    this.#ports = ports;
  }

  /** None for a batch that is not laid out as a site. */
  async of(batch: BatchView): Promise<SiteCopy | undefined> {
    const evidence = takeOf(batch.options).layout === 'site' && (await this.#ports.crawls.evidenceOf(batch));
    if (!evidence) return undefined;
    if (this.#all.get(batch.id)?.evidence !== evidence)
      this.#all.set(batch.id, new SiteCopy(batch, evidence, this.#ports));
    return this.#all.get(batch.id);
  }
}
