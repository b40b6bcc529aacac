import { base64 } from '@scure/base';
import type { Condition, Known } from '../../core/output/known';
import { sizeOf } from '../staging/staging';
import { grouped } from '../store/grouped';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';
import { DestinationError, type Destination, type Saved, type SaveJob } from './destination';
import { Downloads, type Downloader, type Ending } from './downloads';

/** The browser cannot read that folder, but the command can. Paths start at its `--to`. */
export interface AskCommand {
  conditionsOf(files: Known[]): Promise<Condition[]>;
  /** In base64. Null for a file that is not there, or is too large to be a page or a description. */
  read(path: string): Promise<string | null>;
}

/** A command's paths begin with two names that stand for its `--to`, which keeps each target's history apart. */
const placeOf = (path: string): string => path.split('/', 2).join('/');
const below = (path: string): string => path.slice(placeOf(path).length + 1);

function withPlace(ending: Ending, path: string): Ending {
  if ('trouble' in ending) return ending;
  return { fullPath: `/${path.slice(0, path.lastIndexOf('/'))}/${ending.fullPath.split(/[/\\]/).at(-1)}` };
}

/** The folder that the command has made the browser's Downloads for this run. */
export class CommandFolder implements Destination {
  readonly #downloads: Downloads;
  readonly #askCommand: (file: Known) => Promise<Condition>;
  readonly #read: AskCommand['read'];
  /** The paths that this run's files have wanted. A second that wants one is not the first's file. */
  readonly #wanted = new Map<string, number>();
  #place: string | undefined;

  constructor(store: Store, downloader: Downloader, intents: Intent[], askCommand: AskCommand) {
    this.#askCommand = grouped((files) => askCommand.conditionsOf(files));
    this.#read = (path) => askCommand.read(path);
    const placed: Downloader = {
      withUrl: (bytes, use) => downloader.withUrl(bytes, use),
      abandon: (url) => downloader.abandon(url),
      download: async (url, path, watch) => withPlace(await downloader.download(url, below(path), watch), path),
      async recover(url, path, watch) {
        const ending = await downloader.recover(url, below(path), watch);
        return ending && withPlace(ending, path);
      },
    };
    this.#downloads = new Downloads(store, placed, intents);
  }

  useFor(folder: string): void {
    this.#place = placeOf(folder);
  }

  /** What a killed command left to do must not land in the next one's folder. */
  async save(job: SaveJob, signal: AbortSignal): Promise<Saved> {
    if (placeOf(job.folder) !== this.#place) return { kind: 'trouble', trouble: 'noAccess' };
    const path = `${job.folder}/${job.path}`;
    const mayBeThere = !job.replaces && !job.mayAsk && (this.#wanted.get(path) ?? job.id) === job.id;
    this.#wanted.set(path, this.#wanted.get(path) ?? job.id);
    const body = mayBeThere ? await job.read() : undefined;
    // It may be there already, from another tool. No date is its own, so it is read.
    if (
      body &&
      (await this.conditionOf({
        path,
        sha256: body.sha256,
        size: sizeOf(body.bytes),
        modifiedAt: 0,
        isForeign: true,
      })) === 'same'
    )
      return { kind: 'saved', file: { path }, sha256: body.sha256 };
    return this.#downloads.save(job, signal);
  }

  async conditionOf(file: Known): Promise<Condition> {
    if (placeOf(file.path) !== this.#place) throw new DestinationError('noAccess');
    return this.#askCommand({ ...file, path: below(file.path) });
  }

  async open(path: string): Promise<Blob | undefined> {
    if (placeOf(path) !== this.#place) throw new DestinationError('noAccess');
    const text = await this.#read(below(path));
    return text === null ? undefined : new Blob([base64.decode(text).slice()]);
  }

  forget(id: number): Promise<void> {
    return this.#downloads.forget(id);
  }
}
