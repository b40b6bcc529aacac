import { SECOND } from '../../core/base/time';
import type { BatchView } from '../../core/batch/batch';
import { dateOf, type FileResult } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import { treatmentOf } from '../../core/link/role';
import { formatOf } from '../../core/output/formats';
import { liesIn } from '../../core/output/template';
import { isToldByBytes } from '../../core/source/compare';
import { takeOf } from '../../core/take/takes';
import type { Destinations } from '../destinations/destinations';
import { Items } from '../sources/items';
import type { History } from '../store/history';

/** By then the file is in the stored history. */
const STORED_AFTER_MS = 5 * SECOND;

/** Knows what a link gave in a folder before, also where another batch is saving it at this instant. */
export class SavedBefore {
  readonly #history: History;
  readonly #items: Items;
  readonly #destinations: Destinations;
  readonly #saving = new Map<string, { file: Promise<FileResult | undefined>; endedAt: number }>();
  /** Most batches have a new folder to themselves, and are spared a look-up for each link. */
  readonly #folders = new Map<string, { batch: number; isShared: Promise<boolean> }>();

  constructor(history: History, items: Items, destinations: Destinations) {
    this.#destinations = destinations;
    this.#items = items;
    this.#history = history;
  }

  async find(batch: BatchView, link: Link): Promise<FileResult | undefined> {
    const saving = this.#saving.get(keyOf(batch, link))?.file;
    const isShared = this.#isShared(batch);
    const { options } = batch;
    if (!treatmentOf(link).isOwn || options.savedBefore === 'again') return undefined;
    // An archive that checks its source again holds only the news.
    if (formatOf(options)) return options.again?.isAfresh ? undefined : (await this.#items.of(batch))?.fileOf(link);
    if (!(await isShared)) return undefined;
    await this.#items.of(batch);
    const [known] =
      link.identity === undefined ? [] : await this.#history.findBy('identity', options.folder, link.identity);
    const file = (await saving) ?? known ?? (await this.#history.find(options.folder, link.url));
    return file && liesIn(options, link, file.path) && (await this.isStillThere(batch, file)) ? file : undefined;
  }

  /** A file that an earlier batch saved into the folder with these very bytes. */
  async withBytes(batch: BatchView, link: Link, sha256: string): Promise<FileResult | undefined> {
    const { options, record } = batch;
    const mayBeSame = isToldByBytes(link, takeOf(options)) && options.savedBefore !== 'again';
    if (!mayBeSame || !(await this.#isShared(batch))) return undefined;
    const files = await this.#history.findBy('sha256', options.folder, sha256);
    const file = files.find(
      ({ path, size, fetchedAt }) => size > 0 && fetchedAt < record.createdAt && liesIn(options, link, path),
    );
    return file && (await this.isStillThere(batch, file)) ? file : undefined;
  }

  /** Has later calls of `find` wait for this file. */
  expect(batch: BatchView, link: Link, file: Promise<FileResult | undefined>): void {
    for (const [key, { endedAt }] of this.#saving) {
      if (performance.now() - endedAt < STORED_AFTER_MS) break;
      this.#saving.delete(key);
    }
    const entry: { file: Promise<FileResult | undefined>; endedAt: number } = {
      file: file.catch(() => undefined).finally(() => (entry.endedAt = performance.now())),
      endedAt: Infinity,
    };
    this.#saving.set(keyOf(batch, link), entry);
  }

  /** All that has been saved is in the stored history, and some of it is about to change. */
  settle(): void {
    for (const [key, { endedAt }] of this.#saving) if (endedAt < Infinity) this.#saving.delete(key);
  }

  /** These files are not as they were saved. Their older versions stay known. */
  async distrust(folder: string, paths: string[]): Promise<void> {
    this.#saving.clear();
    const [wrong, files] = [new Set(paths), []] as [Set<string>, FileResult[]];
    for await (const file of this.#history.filesIn(folder))
      if (wrong.has(file.path)) files.push({ ...file, isDamaged: true });
    await this.#history.add(folder, files);
  }

  clear(): Promise<void> {
    this.#saving.clear();
    return this.#history.clear();
  }

  /** Where Mosey cannot see, it is taken to be. */
  async isStillThere({ options }: BatchView, file: FileResult): Promise<boolean> {
    if (formatOf(options)) return !options.again?.isAfresh;
    const { path, sha256, size, isDamaged } = file;
    const condition = await this.#destinations
      .of(options)
      .conditionOf?.({ path, sha256, size, modifiedAt: dateOf(file) });
    return !isDamaged && (condition ?? 'same') === 'same';
  }

  #isShared({ id, options: { folder, again } }: BatchView): Promise<boolean> {
    const known = this.#folders.get(folder) ?? { batch: id, isShared: this.#history.knows(folder).catch(() => true) };
    if (known.batch !== id || again) known.isShared = Promise.resolve(true);
    this.#folders.set(folder, known);
    return known.isShared;
  }
}

const keyOf = ({ options: { folder } }: BatchView, { url }: Link): string => `${folder}\n${url}`;
