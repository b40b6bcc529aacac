import type { SaveOutcome } from '../../core/queue/effects';
import type { SaveTrouble } from '../../core/queue/records';
import type { Bytes } from '../staging/staging';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';

/** What became of a download: the file's full path, or the trouble that stopped it. */
export type Ending = { downloadId: number; fullPath: string } | { trouble: SaveTrouble };

export interface Downloader {
  /** Lends the browser an address for the bytes until `use` has settled. */
  withUrl<Value>(bytes: Bytes, use: (url: string) => Promise<Value>): Promise<Value>;
  download(url: string, path: string, signal: AbortSignal): Promise<Ending>;
  /** How an earlier download of this address ends, if the browser remembers one that can still succeed. */
  recover(url: string, signal: AbortSignal): Promise<Ending | undefined>;
  abandon(url: string): Promise<void>;
}

export interface SaveJob {
  id: number;
  sha256: string;
  folder: string;
  /** Inside the folder. */
  path: string;
  read: () => Promise<Bytes | undefined>;
}

/** Puts bytes on disk through the browser, so that a crash may leave a second copy but never a missing file. */
export class Saver {
  readonly #store: Store;
  readonly #downloader: Downloader;
  readonly #intents: Map<number, Intent & { done?: true }>;

  constructor(store: Store, downloader: Downloader, intents: Intent[]) {
    this.#store = store;
    this.#downloader = downloader;
    this.#intents = new Map(intents.map((intent) => [intent.id, intent]));
  }

  async save({ id, sha256, folder, path, read }: SaveJob, signal: AbortSignal): Promise<SaveOutcome> {
    const known = this.#intents.get(id);
    const earlier = known?.sha256 === sha256 ? known : undefined;
    const recovered = earlier && (await this.#downloader.recover(earlier.url, signal));
    if (recovered) return outcome(recovered, earlier.path);

    const bytes = await read();
    if (!bytes) return { kind: 'lost' };
    return this.#downloader.withUrl(bytes, async (url) => {
      const intent = await this.#store.intend(
        { id, url, sha256, path: earlier?.path ?? path },
        earlier ? undefined : folder,
      );
      this.#intents.set(id, intent);
      signal.throwIfAborted();
      const ending = await this.#downloader.download(url, intent.path, signal);
      if ('fullPath' in ending) this.#intents.set(id, { ...intent, done: true });
      return outcome(ending, intent.path);
    });
  }

  /** Call once a link has ended. Stops a download that it left waiting for the user. */
  async forget(id: number): Promise<void> {
    const intent = this.#intents.get(id);
    this.#intents.delete(id);
    if (intent && !intent.done) await this.#downloader.abandon(intent.url);
  }
}

function outcome(ending: Ending, wantedPath: string): SaveOutcome {
  if ('trouble' in ending) return { kind: 'trouble', trouble: ending.trouble };
  const { downloadId, fullPath } = ending;
  // The browser may have added a number to the name, or the user may have chosen another folder.
  const folder = wantedPath.slice(0, wantedPath.lastIndexOf('/') + 1);
  const real = fullPath.replaceAll('\\', '/');
  const nameAt = real.lastIndexOf('/') + 1;
  const inFolder = real.slice(0, nameAt).toLowerCase().endsWith(`/${folder}`.toLowerCase());
  return { kind: 'saved', file: { downloadId, path: inFolder ? folder + real.slice(nameAt) : fullPath } };
}
