import { batchOf } from '../../core/link/id';
import { SHARED_TROUBLES, type SaveTrouble } from '../../core/link/save-trouble';
import { inPlace, withSlashes } from '../../core/names/paths';
import type { Bytes } from '../staging/staging';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';
import type { Destination, Saved, SaveJob } from './destination';

/** What became of a download: the file's full path, or the trouble that stopped it. */
export type Ending = { fullPath: string } | { trouble: SaveTrouble };

export interface Watch {
  signal: AbortSignal;
  /** Whether to wait for a "Save as" dialog, as for the one file of an archive, instead of calling it trouble. */
  mayAsk: boolean;
  replaces?: boolean;
}

export interface Downloader {
  /** Lends the browser an address for the bytes until `use` has settled. */
  withUrl<Value>(bytes: Bytes, use: (url: string) => Promise<Value>): Promise<Value>;
  download(url: string, path: string, watch: Watch): Promise<Ending>;
  /** How an earlier download of this address ends, if the browser remembers one that can still succeed. */
  recover(url: string, path: string, watch: Watch): Promise<Ending | undefined>;
  abandon(url: string): Promise<void>;
}

/** Puts bytes on disk through the browser, so that a crash may leave a second copy but never a missing file. */
export class Downloads implements Destination {
  readonly #store: Store;
  readonly #downloader: Downloader;
  /** The batches that have had a file saved without a question to the user, and the save that is finding that out. */
  readonly #proven = new Set<number>();
  #trial: Promise<Saved | undefined> | undefined;
  readonly #intents: Map<number, Intent & { done?: true }>;

  constructor(store: Store, downloader: Downloader, intents: Intent[]) {
    this.#store = store;
    this.#downloader = downloader;
    this.#intents = new Map(intents.map((intent) => [intent.id, intent]));
  }

  /** One save must go through before many are tried, or each could open a dialog. */
  async save(job: SaveJob, signal: AbortSignal): Promise<Saved> {
    const batch = batchOf(job.id);
    while (this.#trial && !job.mayAsk && !this.#proven.has(batch)) {
      const tried = await this.#trial;
      if (tried?.kind === 'trouble' && SHARED_TROUBLES.has(tried.trouble)) return tried;
    }
    const saving = this.#save(job, signal).then((saved) => {
      this.#proven[saved.kind === 'saved' ? 'add' : 'delete'](batch);
      return saved;
    });
    if (!job.mayAsk && !this.#proven.has(batch))
      this.#trial = saving.catch(() => undefined).finally(() => (this.#trial = undefined));
    return saving;
  }

  async #save({ id, key, folder, path, mayAsk = false, replaces, read }: SaveJob, signal: AbortSignal): Promise<Saved> {
    const known = this.#intents.get(id);
    const earlier = known?.key === key ? known : undefined;
    const recovered = earlier && (await this.#downloader.recover(earlier.url, earlier.path, { signal, mayAsk }));
    if (recovered) return outcome(recovered, earlier);

    // A page that is fetched again after a crash gives other bytes, if only for its date. They take the first ones' place.
    const isRedone = known && !earlier && !replaces && known.wanted === path && !known.done;
    const first = isRedone ? await this.#downloader.recover(known.url, known.path, { signal, mayAsk }) : undefined;
    const done = known && first && outcome(first, known);
    const own =
      done?.kind === 'saved' && done.file.path.startsWith(folder)
        ? done.file.path
        : replaces
          ? inPlace(folder, path)
          : undefined;

    const body = await read();
    if (!body) return { kind: 'lost' };
    return this.#downloader.withUrl(body.bytes, async (url) => {
      const fixed = earlier?.path ?? own;
      const intent = await this.#store.intend(
        { id, key, url, sha256: body.sha256, path: fixed ?? path, wanted: path },
        fixed === undefined ? folder : undefined,
      );
      this.#intents.set(id, intent);
      signal.throwIfAborted();
      const ending = await this.#downloader.download(url, intent.path, { signal, mayAsk, replaces: own !== undefined });
      if ('fullPath' in ending) this.#intents.set(id, { ...intent, done: true });
      return outcome(ending, intent);
    });
  }

  /** Stops a download that was left waiting for the user. */
  async forget(id: number): Promise<void> {
    const intent = this.#intents.get(id);
    this.#intents.delete(id);
    if (intent && !intent.done) await this.#downloader.abandon(intent.url);
  }
}

function outcome(ending: Ending, { path, sha256 }: Intent): Saved {
  if ('trouble' in ending) return { kind: 'trouble', trouble: ending.trouble };
  const { fullPath } = ending;
  // The browser may have added a number to the name, or the user may have chosen another folder.
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const real = withSlashes(fullPath);
  const nameAt = real.lastIndexOf('/') + 1;
  const inFolder = real.slice(0, nameAt).toLowerCase().endsWith(`/${folder}`.toLowerCase());
  return { kind: 'saved', sha256, file: { path: inFolder ? folder + real.slice(nameAt) : fullPath } };
}
