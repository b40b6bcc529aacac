import type { BatchOptions } from '../../core/output/batch-options';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';
import { ChosenFolder } from './chosen-folder';
import { CommandFolder, type AskCommand } from './command-folder';
import type { Destination } from './destination';
import { Downloads, type Downloader } from './downloads';

interface Ports {
  store: Store;
  downloader: Downloader;
  askCommand: AskCommand;
  /** The saves that were under way when the worker last ended. */
  intents: Intent[];
}

export class Destinations {
  readonly command: CommandFolder;
  /** By the name that a batch stores. */
  readonly #all: Record<string, Destination>;

  constructor({ store, downloader, intents, askCommand }: Ports) {
    this.command = new CommandFolder(store, downloader, intents, askCommand);
    this.#all = {
      command: this.command,
      downloads: new Downloads(store, downloader, intents),
      chosen: new ChosenFolder(store, intents),
    };
  }

  of({ destination = 'downloads' }: Pick<BatchOptions, 'destination'>): Destination {
    const found = this.#all[destination];
    if (!found) throw new RangeError(`There is no destination called ${destination}`);
    return found;
  }

  async forget(id: number): Promise<void> {
    for (const destination of Object.values(this.#all)) await destination.forget(id);
  }
}
