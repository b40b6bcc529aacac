import { isToBeCompared, type BatchView } from '../../core/batch/batch';
import { lastReceipts, type Written } from '../../core/batch/record';
import { notedOf } from '../../core/library/entry';
import type { SavedFile } from '../../core/link/file-result';
import { batchFileId } from '../../core/link/id';
import { inPlace, nameOfPath } from '../../core/names/paths';
import type { ReceiptPair } from '../../core/output/batch-options';
import type { Format, Imprint } from '../../core/output/format';
import { archiveName, formatOf } from '../../core/output/formats';
import type { Condition, Known } from '../../core/output/known';
import { receiptNames } from '../../core/output/receipts';
import { dated, dayOf } from '../../core/output/template';
import { WRITERS } from '../../core/output/writers';
import type { WriteOutcome } from '../../core/queue/events';
import { hasNews } from '../../core/source/source';
import { takeOf } from '../../core/take/takes';
import { hostOf } from '../../core/url/address';
import { hasSecrets } from '../../core/url/secrets';
import { runOf } from '../../core/view/batch-rows';
import type { Saved, SaveJob } from '../destinations/destination';
import type { Destinations } from '../destinations/destinations';
import { compare } from '../sources/comparer';
import { describe } from '../sources/descriptions';
import { inventoryOf, type Inventory } from '../sources/inventory';
import { Items } from '../sources/items';
import { sha256Of, sizeOf, stage, type Staging } from '../staging/staging';
import type { Store } from '../store/store';
import { Crawls } from '../transfer/crawls';
import { contentIn, entriesOf, type Gathering } from './entries';
import type { Receipts } from './receipts';
import { SavedBefore } from './saved-before';
import { SiteWriter } from './site/site-writer';
import { Sites } from './site/sites';

interface Ports {
  store: Store;
  staging: Staging;
  destinations: Destinations;
  receipts: Receipts;
  items: Items;
  sites: Sites;
  savedBefore: SavedBefore;
  crawls: Crawls;
  siteWriter: SiteWriter;
  software: string;
  hasCookies(url: string, container?: string): Promise<boolean>;
}

/** Writes a batch's archive, if it has one, and its receipts. After a crash it is simply called again. */
export class BatchWriter {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async write(batch: BatchView, receiptsOn: boolean, signal: AbortSignal): Promise<WriteOutcome> {
    if (isToBeCompared(batch)) return compare(this.#ports, batch);
    const { news, trouble } = runOf(batch.summary);
    // A check that came to nothing leaves the folder as it is.
    if (trouble && !hasNews(news)) return { kind: 'written', written: {} };
    const results = await this.#ports.siteWriter.relink(batch, signal);
    if (results.length > 0) {
      this.#ports.savedBefore.settle();
      return { kind: 'relinked', results };
    }
    const {
      options,
      record: { written: earlier },
    } = batch;
    const format = formatOf(options);
    if (format && batch.table.counts.unwritten === 0) return { kind: 'written', written: {} };
    const withReceipts = receiptsOn && batch.table.counts.size - batch.table.counts.parts > 1;
    const isInside = format?.holds === 'files';
    const written: Written = {};
    if (format) {
      const lost: number[] = [];
      const gathering = { ...this.#ports, batch, lost, withReceipts: withReceipts && isInside };
      const outcome = await this.#saveArchive(format, gathering, signal);
      if (outcome.kind !== 'saved') return outcome.kind === 'lost' ? { kind: 'lost', positions: lost } : outcome;
      const size = await this.#ports.staging
        .read(batchFileId(batch.id, 'archive'))
        .then((bytes) => bytes && sizeOf(bytes));
      written.archive = { path: outcome.file.path, sha256: outcome.sha256, size };
      await this.#noteArchived(batch, outcome.file.path);
      written.isPrivate = format.holds === 'replies' && (await this.#isPrivate(batch));
    } else {
      const contents = await this.#ports.siteWriter.saveContents(batch, receiptsOn, signal);
      if (contents?.kind === 'trouble') return contents;
      if (contents?.kind === 'saved') written.contents = contents.file.path;
    }
    const inventory =
      options.sourceKey !== undefined || options.again || takeOf(options).layout === 'site'
        ? await inventoryOf(this.#ports, batch)
        : undefined;
    if (withReceipts && !isInside) {
      // Each archive of a source has a pair of its own, and so does a batch's first.
      const replaced = format && earlier.length === 0 ? undefined : lastReceipts(batch.record);
      const outcome = await this.saveReceipts(
        batch,
        [...earlier, written],
        `write ${earlier.length}`,
        signal,
        replaced,
        inventory,
      );
      if (outcome.kind === 'trouble') return outcome;
      written.receipts = outcome.pair;
    }
    const described = inventory && (await describe(this.#ports, batch, inventory, written.receipts, signal));
    return described?.kind === 'trouble' ? described : { kind: 'written', written };
  }

  async #noteArchived(batch: BatchView, archive: string): Promise<void> {
    const {
      options: { folder, destination },
      table,
    } = batch;
    for await (const rows of this.#ports.receipts.rows(batch)) {
      const inside = rows.flatMap(({ position, isRepeat, result, entry, status }) =>
        result?.file && !isRepeat && table.has(position, 'unwritten')
          ? notedOf(
              { ...result.file, path: entry ?? result.file.path },
              { folder, destination, archive, isMinor: status === 'refreshed' },
            )
          : [],
      );
      await this.#ports.store.libraryNotes.add(inside);
    }
  }

  /** The files of its source that no row names, as far as they are still there. */
  async #othersOf({ options }: BatchView, { unseen, others }: Inventory): Promise<Known[]> {
    const [files, destination] = [
      formatOf(options) ? [] : [...unseen.filter(({ isDamaged }) => !isDamaged), ...others],
      this.#ports.destinations.of(options),
    ];
    const conditions = await Promise.all(
      files.map(async ({ path, sha256, size }) =>
        destination.conditionOf?.({ path, sha256, size, modifiedAt: 0, isForeign: true }),
      ),
    );
    return files.filter((_, nth) => (conditions[nth] ?? 'same') === 'same');
  }

  /**
   * Writes a pair into the batch's folder: a new one, or in place of its own `last`, if that says anything else and
   * the user has not changed it.
   * The same `key` again finds the pair that it wrote before.
   */
  async saveReceipts(
    batch: BatchView,
    written: readonly Written[],
    key: string,
    signal: AbortSignal,
    last?: ReceiptPair,
    inventory?: Inventory,
  ): Promise<Saved & { pair?: ReceiptPair }> {
    const { folder } = batch.options;
    const others = inventory ? await this.#othersOf(batch, inventory) : [];
    const [gist, conditions] = await Promise.all([
      this.#ports.receipts.gistOf(batch, others),
      last ? this.#conditionsOf(batch, last) : [],
    ]);
    // A file that has been fetched again has its old checksum, and may have a new name.
    if (last?.gist === gist && !conditions.some((one) => one === 'missing') && !hasNews(runOf(batch.summary).news))
      return { kind: 'saved', file: { path: '' }, sha256: '', pair: last };
    const { manifest, sums } = await this.#ports.receipts.beside(batch, written, others);
    const sha256 = { manifest: await sha256Of(manifest), sums: await sha256Of(sums) };
    // The worker may have ended when it had written one of the two.
    const anew =
      last && conditions.some((one) => one === 'changed')
        ? await this.#conditionsOf(batch, { nth: last.nth, sha256 })
        : [];
    const replaced = conditions.some((one, nth) => one === 'changed' && anew[nth] !== 'same') ? undefined : last;
    const save = (file: 'manifest' | 'sums', nth: number, bytes: Blob): Promise<Saved> => {
      const job = {
        id: batchFileId(batch.id, file),
        key,
        folder,
        path: receiptNames(nth)[file],
        mayAsk: true,
        replaces: replaced !== undefined,
      };
      return this.#ports.destinations
        .of(batch.options)
        .save({ ...job, read: async () => ({ bytes, sha256: sha256[file] }) }, signal);
    };
    const first = await save('manifest', replaced?.nth ?? (await this.#freePair(folder)), manifest);
    if (first.kind !== 'saved') return first;
    const nth = pairOf(first.file);
    // An empty list of sums would fail its own check.
    const second = sums.size > 0 ? await save('sums', nth, sums) : first;
    // Where the browser had to number a name, the plain one is someone else's file.
    const isOwn = [first, second].every(
      (one) =>
        one.kind === 'saved' &&
        Object.values(receiptNames(nth)).some((name) => one.file.path === inPlace(folder, name)),
    );
    return { ...second, pair: isOwn && sums.size > 0 ? { nth, gist, sha256 } : undefined };
  }

  /** None where Mosey cannot see the folder. */
  async #conditionsOf(
    { options }: BatchView,
    { nth, sha256 }: Pick<ReceiptPair, 'nth' | 'sha256'>,
  ): Promise<(Condition | undefined)[]> {
    const destination = this.#ports.destinations.of(options);
    const conditionOf = async (file: 'manifest' | 'sums'): Promise<Condition | undefined> =>
      destination.conditionOf?.({
        path: inPlace(options.folder, receiptNames(nth)[file]),
        sha256: sha256?.[file] ?? '',
      });
    return Promise.all([conditionOf('manifest'), conditionOf('sums')]);
  }

  async #freePair(folder: string): Promise<number> {
    for (let nth = 1; ; nth++) {
      const paths = Object.values(receiptNames(nth)).map((name) => inPlace(folder, name));
      if (!(await this.#ports.store.isAnyClaimed(paths))) return nth;
    }
  }

  #saveArchive(format: Format, gathering: Gathering, signal: AbortSignal): Promise<Saved> {
    const { staging, destinations, software } = this.#ports;
    const { batch, lost } = gathering;
    const { options, written } = batch.record;
    const id = batchFileId(batch.id, 'archive');
    const earlier = written.filter(({ archive }) => archive).length;
    const fileName = archiveName(options.folder, format, earlier + 1);
    const path = options.again ? dated(fileName, dayOf(Date.now())) : fileName;
    const read: SaveJob['read'] = async () => {
      const hold: Imprint['hold'] = async (chunks) => {
        const { bytes, sha256 } = await stage(staging, batchFileId(batch.id, 'scratch'), chunks, signal);
        return { content: await contentIn(bytes), sha256 };
      };
      const about = { fileName, software, hold, at: Date.now(), uuid: () => crypto.randomUUID() };
      const staged = await stage(staging, id, WRITERS[format.name](entriesOf(gathering), about), signal);
      return lost.length > 0 ? undefined : staged;
    };
    const key = `write ${written.length} of ${batch.table.counts.unwritten}`;
    return destinations.of(options).save({ id, key, folder: options.folder, path, mayAsk: true, read }, signal);
  }

  /** Replay needs whole addresses, so a WARC cannot cut signatures off as receipts do. */
  async #isPrivate(batch: BatchView): Promise<boolean> {
    const hosts = new Set<string>();
    for await (const rows of this.#ports.receipts.rows(batch, undefined, true)) {
      for (const { position, link, result } of rows) {
        if (!result?.capture || !batch.table.has(position, 'unwritten')) continue;
        for (const [nth, { url }] of [...result.capture.redirects, result.capture.reply].entries()) {
          if (link.authorization || (nth > 0 ? url.includes('?') : hasSecrets(url))) return true;
          if (!hosts.has(hostOf(url)) && (await this.#ports.hasCookies(url, batch.options.container))) return true;
          hosts.add(hostOf(url));
        }
      }
    }
    return false;
  }
}

const pairOf = ({ path }: SavedFile): number => Number(/^manifest-(\d+)/.exec(nameOfPath(path))?.[1] ?? 1);
