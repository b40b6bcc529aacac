import { numbered } from '../../core/names/safe';
import type { Condition, Known } from '../../core/output/known';
import { chosenFolderOf, mayWrite } from '../../platform/chosen-folders';
import { unlessMissing } from '../staging/blocks';
import { sha256Of, sizeOf, type Bytes } from '../staging/staging';
import type { Intent } from '../store/schema';
import type { Store } from '../store/store';
import { DestinationError, type Destination, type Saved, type SaveJob } from './destination';

const STAGING = '.mosey-staging';

/** Tells the browser's errors on a chosen folder as troubles of that folder. */
export async function onChosenFolder<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const troubles = { NotAllowedError: 'lapsed', NotFoundError: 'unplugged', QuotaExceededError: 'diskFull' } as const;
    throw new DestinationError(troubles[error.name as keyof typeof troubles] ?? 'noAccess');
  }
}

/** Writes into a folder that the user has picked. It can see what is there, so it overwrites only what it knows to be its own. */
export class ChosenFolder implements Destination {
  readonly keepsPlainNames = true;
  readonly #store: Store;
  readonly #intents: Map<number, Intent>;

  constructor(store: Store, intents: Intent[]) {
    this.#store = store;
    this.#intents = new Map(intents.map((intent) => [intent.id, intent]));
  }

  async save({ id, key, folder, path: wanted, replaces, read }: SaveJob): Promise<Saved> {
    const body = await read();
    if (!body) return { kind: 'lost' };
    const { bytes, sha256 } = body;
    const earlier = this.#intents.get(id)?.key === key ? this.#intents.get(id) : undefined;
    const intend = async (path: string, claimIn?: string): Promise<string> => {
      this.#intents.set(id, await this.#store.intend({ id, key, url: '', sha256, path }, claimIn));
      return this.#intents.get(id)?.path ?? path;
    };
    const first = earlier?.path ?? (await (replaces ? intend(`${folder}/${wanted}`) : intend(wanted, folder)));

    for (let nth = 1; ; nth++) {
      const path = nth === 1 ? first : numbered(first, nth);
      const there = await this.open(path);
      const sum = there && there.size === sizeOf(bytes) ? await sha256Of(there) : undefined;
      // It is there already: from before a crash, or from another tool.
      if (sum === sha256) return { kind: 'saved', file: { path }, sha256 };
      // A crash leaves an empty file where one was being written.
      if (there && !(nth === 1 && (replaces === true || there.size === 0))) continue;
      if (nth > 1) await intend(path);
      await this.#write(path, bytes);
      return { kind: 'saved', file: { path }, sha256 };
    }
  }

  async conditionOf({ path, size, sha256 }: Known): Promise<Condition> {
    const file = await this.open(path);
    if (!file || (file.size === 0 && size !== 0)) return 'missing';
    return (size === undefined ? (await sha256Of(file)) === sha256 : file.size === size) ? 'same' : 'changed';
  }

  open(path: string): Promise<File | undefined> {
    return onChosenFolder(async () => {
      const root = await this.#rootOf(path);
      return fileIn(root, path, false).then((handle) => handle.getFile(), unlessMissing);
    });
  }

  stagingFor(folder: string): Promise<FileSystemDirectoryHandle> {
    return onChosenFolder(async () => (await this.#rootOf(folder)).getDirectoryHandle(STAGING, { create: true }));
  }

  async forget(id: number): Promise<void> {
    this.#intents.delete(id);
  }

  /** The browser writes beside the file, and swaps the two once all is there. */
  #write(path: string, bytes: Bytes): Promise<void> {
    return onChosenFolder(async () => {
      const handle = await fileIn(await this.#rootOf(path), path, true);
      await new Blob([bytes]).stream().pipeTo(await handle.createWritable());
    });
  }

  async #rootOf(path: string): Promise<FileSystemDirectoryHandle> {
    const root = await chosenFolderOf(path);
    if (!root || !(await mayWrite(root))) throw new DestinationError(root ? 'lapsed' : 'unplugged');
    // A drive that has gone must not look like files that were deleted.
    await root.keys().next();
    return root;
  }
}

async function fileIn(root: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  const [, ...names] = path.split('/');
  let folder = root;
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(names.at(-1) ?? '', { create });
}
