import type { BatchView } from '../../core/batch/batch';
import type { FileResult } from '../../core/link/file-result';
import { identityOf, type Link } from '../../core/link/link';
import { outcomeOf } from '../../core/link/status';
import { takeOf } from '../../core/take/takes';
import type { Receipts } from './receipts';

interface Run {
  /** By identity. */
  files: Map<string, { link: Link; file: FileResult }>;
  /** The addresses of what was read for its links. */
  lists: Set<string>;
}

/** What the batch before a "Check again" had. */
export class LastRun {
  readonly #receipts: Receipts;
  readonly #open: (id: number) => Promise<BatchView | undefined>;
  #last: { id: number; run: Promise<Run> } | undefined;

  constructor(receipts: Receipts, open: (id: number) => Promise<BatchView | undefined>) {
    this.#receipts = receipts;
    this.#open = open;
  }

  async fileOf(batch: BatchView, link: Link): Promise<FileResult | undefined> {
    return (await this.#before(batch)).files.get(identityOf(link))?.file;
  }

  /** None if a list could not be read this time, as anything may lie below it. */
  async goneFrom(batch: BatchView): Promise<Link[]> {
    const { files, lists } = await this.#before(batch);
    const [gone, paths] = [new Map(files), new Set<string | undefined>()];
    for await (const rows of this.#receipts.rows(batch)) {
      for (const { link, status, result } of rows) {
        paths.add(result?.file?.path);
        const isUnread = status === 'beyond' || (outcomeOf(status) !== 'done' && status !== 'notFound');
        if (isUnread && lists.has(link.url)) return [];
        gone.delete(identityOf(link));
      }
    }
    this.#last = undefined;
    // Its bytes may have come under another address.
    return [...gone.values()].flatMap(({ link, file }) => (paths.has(file.path) ? [] : link));
  }

  #before({ options }: BatchView): Promise<Run> {
    const id = options.again?.after ?? 0;
    if (this.#last?.id !== id) this.#last = { id, run: this.#read(id) };
    this.#last.run.catch(() => (this.#last = undefined));
    return this.#last.run;
  }

  async #read(id: number): Promise<Run> {
    const [run, batch] = [{ files: new Map(), lists: new Set() } as Run, await this.#open(id)];
    for await (const rows of batch ? this.#receipts.rows(batch) : []) {
      for (const { link, status, result } of rows) {
        if (result?.file) run.files.set(identityOf(link), { link, file: result.file });
        if (
          /^(read|listing|unlisted)$/.test(status) ||
          (batch && takeOf(batch.options).layout === 'site' && result?.file?.copy)
        )
          run.lists.add(link.url);
      }
    }
    return run;
  }
}
