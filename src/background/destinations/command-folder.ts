import type { Condition, Known } from '../../core/output/known';
import { grouped } from '../store/grouped';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';
import { DestinationError, type Destination, type Saved, type SaveJob } from './destination';
import { Downloads, type Downloader, type Ending } from './downloads';

/** The browser cannot read that folder, but the command can. Paths start at its `--to`. */
export type AskCommand = (files: Known[]) => Promise<Condition[]>;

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
  #place: string | undefined;

  constructor(store: Store, downloader: Downloader, intents: Intent[], askCommand: AskCommand) {
    this.#askCommand = grouped(askCommand);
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
    return this.#downloads.save(job, signal);
  }

  async conditionOf(file: Known): Promise<Condition> {
    if (placeOf(file.path) !== this.#place) throw new DestinationError('noAccess');
    return this.#askCommand({ ...file, path: below(file.path) });
  }

  forget(id: number): Promise<void> {
    return this.#downloads.forget(id);
  }
}
