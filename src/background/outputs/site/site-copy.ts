import pLimit from 'p-limit';
import type { BatchView } from '../../../core/batch/batch';
import { SHARED_FOLDER, type SharedFile } from '../../../core/copy/shared';
import { Claims } from '../../../core/names/claims';
import { inPlace } from '../../../core/names/paths';
import { formatOf } from '../../../core/output/formats';
import { Evidence } from '../../../core/take/evidence';
import { Destinations } from '../../destinations/destinations';
import { Items } from '../../sources/items';
import { Lists } from '../../store/lists';
import { placeInArchive } from '../../store/site-files';
import { DestinationError } from '../../destinations/destination';
import { Store } from '../../store/store';
import { Receipts } from '../receipts';
import { SiteMap } from './site-map';
import type { SiteFile } from '../../store/schema';

export interface SitePorts {
  store: Store;
  receipts: Receipts;
  destinations: Destinations;
  items: Items;
  lists: Lists;
  flush: () => Promise<unknown>;
}

type Small = Uint8Array<ArrayBuffer>;

/** One batch's copy of a site: its map, its shared files, and what is kept of its pages. */
export class SiteCopy {
  readonly map: SiteMap;
  readonly evidence: Evidence;
  readonly #batch: BatchView;
  readonly #ports: SitePorts;
  /** The shared files that are written or being written, by their place and name. */
  readonly #shared = new Map<string, Promise<void>>();
  readonly #inTurn = pLimit(1);
  #bytes = 0;
  #entries: { claims: Claims; paths: Map<number, string> } | undefined;

  constructor(batch: BatchView, evidence: Evidence, ports: SitePorts) {
    this.#batch = batch;
    this.#ports = ports;
    this.evidence = evidence;
    this.map = new SiteMap(batch, evidence, ports);
  }

  /** Where its pages are noted. */
  get place(): string {
    const { id, options } = this.#batch;
    return formatOf(options) ? placeInArchive(id) : options.folder;
  }

  /** Each archive holds the shared files of its own pages. */
  get sharedPlace(): string {
    const { id, options, record } = this.#batch;
    return formatOf(options) ? placeInArchive(id, record.written.length) : options.folder;
  }

  /** A path that no other link has. A destination gives that when it saves, but in an archive links must know it before. */
  claim(position: number, wanted: string): Promise<string> {
    if (!formatOf(this.#batch.options)) return Promise.resolve(wanted);
    return this.#inTurn(async () => {
      const { claims, paths } = (this.#entries ??= await this.#recallEntries());
      const path = paths.get(position) ?? (await claims.take(0, '', wanted));
      paths.set(position, path);
      return path;
    });
  }

  /** The size of the shared files that were written since it was last asked. */
  takeBytes(): number {
    const bytes = this.#bytes;
    this.#bytes = 0;
    return bytes;
  }

  lacks(name: string): boolean {
    return !this.#shared.has(`${this.sharedPlace}/${name}`);
  }

  /** Writes these files in the name of a link, and waits for the `others` that it needs. */
  async share(id: number, files: SharedFile[], others: string[], signal: AbortSignal): Promise<void> {
    const place = this.sharedPlace;
    // A link has one intent at a time.
    let last: Promise<unknown> = Promise.resolve();
    for (const file of files.filter(({ name }) => this.lacks(name))) {
      const written = last.then(() => this.#write(id, place, file, signal));
      this.#shared.set(`${place}/${file.name}`, written);
      last = written.catch(() => this.#shared.delete(`${place}/${file.name}`));
    }
    const names = [...files.map(({ name }) => name), ...others];
    await Promise.all(names.map((name) => this.#shared.get(`${place}/${name}`) ?? Promise.reject(new SaveAgain())));
  }

  /** The links of the pages that need a shared file which has gone from a folder that Mosey can see. */
  async pagesInWant(): Promise<Set<string>> {
    const { options } = this.#batch;
    const destination = this.#ports.destinations.of(options);
    const users = new Map<string, string[]>();
    for await (const files of destination.conditionOf && !formatOf(options)
      ? this.#ports.store.siteFiles.in(this.place)
      : [])
      for (const { page } of files)
        for (const name of page?.uses ?? [])
          if (!users.get(name)?.push(page?.link ?? '')) users.set(name, [page?.link ?? '']);
    const isMissing = async (name: string): Promise<boolean> =>
      (await destination.conditionOf?.({
        path: inPlace(options.folder, `${SHARED_FOLDER}/${name}`),
        sha256: '',
        size: 1,
        isForeign: true,
      })) === 'missing';
    const wanting = await Promise.all(
      Array.from(users, async ([name, links]) => ((await isMissing(name)) ? links : [])),
    );
    return new Set(wanting.flat());
  }

  /** Notes a page that has been saved. In an archive its bytes are still at hand. */
  keepPage(file: Omit<SiteFile, 'place'>, bytes: Small): Promise<unknown> {
    return this.#ports.store.siteFiles.put({
      file: { ...file, place: this.place },
      bytes: formatOf(this.#batch.options) ? undefined : bytes,
    });
  }

  async #write(
    id: number,
    place: string,
    { name, sha256, bytes: given }: SharedFile,
    signal: AbortSignal,
  ): Promise<void> {
    const { store, destinations } = this.#ports;
    const [{ options }, bytes] = [this.#batch, given.slice()];
    const file = { place, path: `${SHARED_FOLDER}/${name}`, sha256, size: bytes.length };
    this.#bytes += file.size;
    if (formatOf(options)) return store.siteFiles.put({ file, bytes });
    const destination = destinations.of(options);
    const known = { path: inPlace(options.folder, file.path), sha256, size: file.size };
    // One that the user has changed stays so. Where Mosey cannot see, only a check takes it to be there still.
    const isThere = destination.conditionOf
      ? (await destination.conditionOf(known)) !== 'missing'
      : options.again && (await store.siteFiles.find(place, file.path));
    const job = {
      id,
      key: name,
      folder: options.folder,
      path: file.path,
      replaces: true,
      read: async () => ({ bytes, sha256 }),
    };
    const saved = isThere
      ? undefined
      : await destination
          .save(job, signal)
          .catch((error: unknown) => Promise.reject(signal.aborted ? new SaveAgain() : error));
    if (saved && saved.kind !== 'saved')
      throw signal.aborted || saved.kind === 'lost' ? new SaveAgain() : new DestinationError(saved.trouble);
    await store.siteFiles.put({ file });
  }

  async #recallEntries(): Promise<{ claims: Claims; paths: Map<number, string> }> {
    const [claims, paths] = [new Claims(), new Map<number, string>()];
    for await (const rows of this.#ports.receipts.rows(this.#batch))
      for (const { position, isRepeat, result } of rows)
        if (result?.file && !isRepeat) paths.set(position, await claims.take(0, '', result.file.path));
    return { claims, paths };
  }
}

/** The link that was to write a shared file has been stopped, so another that needs it must try again. */
export class SaveAgain extends Error {}
