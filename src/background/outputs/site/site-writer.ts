import type { BatchView } from '../../../core/batch/batch';
import type { FileResult } from '../../../core/link/file-result';
import { batchFileId } from '../../../core/link/id';
import { inPlace } from '../../../core/names/paths';
import { CONTENTS_NAME, contentsOf, type ContentsLabels, type Listed } from '../../../core/output/contents';
import { contentOf, type Entry } from '../../../core/output/entry';
import type { Result } from '../../../core/link/state';
import { formatOf } from '../../../core/output/formats';
import { wholeSha256 } from '../../../platform/threads/sha256';
import type { Saved } from '../../destinations/destination';
import { Destinations } from '../../destinations/destinations';
import type { Staging } from '../../staging/staging';
import { placeInArchive } from '../../store/site-files';
import { Store } from '../../store/store';
import { inFolder, Receipts } from '../receipts';
import { relink } from './relink';
import { SiteCopy } from './site-copy';
import { Sites } from './sites';

interface Ports {
  store: Store;
  staging: Staging;
  destinations: Destinations;
  receipts: Receipts;
  sites: Sites;
  labels: ContentsLabels;
}

/** Writes what a site's copy has as a whole. Any other folder of several pages gets only its contents. */
export class SiteWriter {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async relink(batch: BatchView, signal: AbortSignal): Promise<Result[]> {
    const site = await this.#siteOf(batch);
    return site ? relink(this.#ports, batch, site, signal) : [];
  }

  /** What its next archive holds beside the files of its links, which have these paths. */
  async *entries(batch: BatchView, paths: ReadonlySet<string>): AsyncGenerator<Entry & { sha256?: string }> {
    const [site, { siteFiles }] = [await this.#siteOf(batch), this.#ports.store];
    if (!site) return;
    for await (const files of siteFiles.in(site.sharedPlace))
      for (const file of files.filter(({ path }) => !paths.has(path))) {
        const bytes = await siteFiles.bytesOf(file);
        if (bytes) yield { path: file.path, sha256: file.sha256, modifiedAt: Date.now(), content: contentOf([bytes]) };
      }
    const bytes = await this.#contents(batch, true);
    if (bytes) yield { path: CONTENTS_NAME, modifiedAt: Date.now(), content: contentOf([bytes]) };
  }

  /** Drops the shared files of the archives that it has written. */
  async tidy({ id, record }: BatchView): Promise<void> {
    for (const nth of record.written.keys()) await this.#ports.store.siteFiles.clear(placeInArchive(id, nth));
  }

  /** Into its folder, in place of those that Mosey wrote before, unless the user has changed them. */
  async saveContents(batch: BatchView, receiptsOn: boolean, signal: AbortSignal): Promise<Saved | undefined> {
    const { store, destinations } = this.#ports;
    const isSite = (await this.#siteOf(batch)) !== undefined;
    const { savedPage = 0, partial = 0, shell = 0, changed = 0 } = batch.table.counts.tally;
    const bytes =
      (isSite || (receiptsOn && savedPage + partial + shell + changed > 0)) && (await this.#contents(batch, isSite));
    if (!bytes) return undefined;
    const [{ folder, again }, sha256, destination] = [
      batch.options,
      await wholeSha256(bytes),
      destinations.of(batch.options),
    ];
    const [last, path] = [await store.siteFiles.find(folder, CONTENTS_NAME), inPlace(folder, CONTENTS_NAME)];
    const condition = last && (await destination.conditionOf?.({ path, sha256: last.sha256 }));
    if (last?.sha256 === sha256 && (condition ? condition === 'same' : again))
      return { kind: 'saved', file: { path }, sha256 };
    // The worker may have ended before it had noted the last.
    const isUsers =
      condition === 'changed' && (await destination.conditionOf?.({ path, sha256, isForeign: true })) !== 'same';
    const job = {
      id: batchFileId(batch.id, 'contents'),
      key: sha256,
      folder,
      path: CONTENTS_NAME,
      mayAsk: true,
      replaces: last && !isUsers ? true : undefined,
    };
    const saved = await destination.save({ ...job, read: async () => ({ bytes, sha256 }) }, signal);
    if (saved.kind === 'saved' && saved.file.path === path)
      await store.siteFiles.put({ file: { place: folder, path: CONTENTS_NAME, sha256, size: bytes.length } });
    return saved;
  }

  /** A folder's also list the pages that other batches have saved there. */
  async #contents(batch: BatchView, isSite: boolean): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const { store, receipts, labels } = this.#ports;
    const pages = new Map<string, Listed>();
    const list = ({ path, url, fetchedAt, copy, type }: FileResult, isStart?: boolean): void => {
      const own = formatOf(batch.options) ? path : inFolder(batch, path);
      if (copy ?? (isSite && type === 'text/html'))
        pages.set(own, { path: own, url, fetchedAt, title: copy?.title, isStart });
    };
    if (!formatOf(batch.options)) for await (const file of store.history.filesIn(batch.options.folder)) list(file);
    for await (const rows of receipts.rows(batch))
      for (const { link, result } of rows) if (result?.file) list(result.file, isSite && link.role === undefined);
    return pages.size > (isSite ? 0 : 1)
      ? new TextEncoder().encode(contentsOf([...pages.values()], labels))
      : undefined;
  }

  async #siteOf(batch: BatchView): Promise<SiteCopy | undefined> {
    return formatOf(batch.options)?.holds === 'replies' ? undefined : this.#ports.sites.of(batch);
  }
}
