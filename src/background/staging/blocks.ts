import type { Block } from './staging';

/** The numbered blocks of each body, in a folder. */
export class Blocks {
  readonly #root: FileSystemDirectoryHandle;

  constructor(root: FileSystemDirectoryHandle) {
    this.#root = root;
  }

  async ids(): Promise<number[]> {
    const ids = [];
    for await (const name of this.#root.keys()) ids.push(Number(name));
    return ids;
  }

  async write(id: number, nth: number, bytes: Block): Promise<Block> {
    const folder = await this.#root.getDirectoryHandle(String(id), { create: true });
    const file = await folder.getFileHandle(String(nth), { create: true });
    const writable = await file.createWritable();
    try {
      await writable.write(bytes);
    } catch (error) {
      await writable.abort();
      throw error;
    }
    await writable.close();
    return bytes;
  }

  /** The first `count` blocks as one Blob, unless one is missing. */
  async join(id: number, count: number): Promise<Blob | undefined> {
    const read = async (): Promise<Blob> => {
      const folder = await this.#root.getDirectoryHandle(String(id));
      const block = async (nth: number): Promise<File> => (await folder.getFileHandle(String(nth))).getFile();
      return count === 1
        ? block(0)
        : new Blob(await Promise.all(Array.from({ length: count }, (_, nth) => block(nth))));
    };
    return read().catch(unlessMissing);
  }

  async remove(id: number): Promise<void> {
    await this.#root.removeEntry(String(id), { recursive: true }).catch(unlessMissing);
  }
}

export function unlessMissing(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
  throw error;
}
