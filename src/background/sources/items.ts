import { LRUCache } from 'lru-cache';
import type { BatchView } from '../../core/batch/batch';
import type { FileResult } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import type { BatchOptions } from '../../core/output/batch-options';
import { formatOf } from '../../core/output/formats';
import { membersOf, type Members } from '../../core/source/members';
import { placeOfArchives } from '../store/site-files';
import { Store } from '../store/store';

/** What a source had when a run began. */
export interface Holdings {
  members: Members;
  fileOf(link: Pick<Link, 'url' | 'identity'>): FileResult | undefined;
}

const RUNS_KEPT = 4;

/** Where history has a batch's files. An archive's are there only for the later runs of its source. */
export const placeOf = (options: BatchOptions): string =>
  formatOf(options) && options.again ? placeOfArchives(options.again.source) : options.folder;

/** Reads a source's items once for each of its runs. */
export class Items {
  readonly #store: Store;
  readonly #isReady: (source: number, batch: number) => Promise<unknown>;
  readonly #runs = new LRUCache<number, Promise<Holdings>>({ max: RUNS_KEPT });

  /** `isReady` settles once all that the runs before this batch have found is stored with it. */
  constructor(store: Store, isReady: (source: number, batch: number) => Promise<unknown>) {
    this.#store = store;
    this.#isReady = isReady;
  }

  /** None for a source's first run. */
  of({ id, options }: Pick<BatchView, 'id' | 'options'>): Promise<Holdings> | undefined {
    if (!options.again) return undefined;
    const known = this.#runs.get(id);
    if (known) return known;
    const { source } = options.again;
    const holdings = this.#isReady(source, id).then(() => this.#read(source, placeOf(options)));
    holdings.catch(() => this.#runs.delete(id));
    this.#runs.set(id, holdings);
    return holdings;
  }

  async #read(source: number, place: string): Promise<Holdings> {
    const [byLink, byIdentity] = [new Map<string, FileResult>(), new Map<string, FileResult>()];
    for await (const file of this.#store.history.filesIn(place)) {
      byLink.set(file.link, file);
      if (file.identity !== undefined && file.fetchedAt >= (byIdentity.get(file.identity)?.fetchedAt ?? 0))
        byIdentity.set(file.identity, file);
    }
    return {
      members: membersOf(await this.#store.sources.members(source)),
      fileOf: ({ url, identity }) => (identity === undefined ? undefined : byIdentity.get(identity)) ?? byLink.get(url),
    };
  }
}
