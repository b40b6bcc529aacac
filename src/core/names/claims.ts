import { foldCase, numbered } from './safe';

/** The files that have wanted one path, letter case aside. */
export interface Claim {
  spelling: string;
  batch: number;
  count: number;
  isFolder?: boolean;
}

/** Hands out paths that no other file or folder has. `earlier` finds a claim from before by its case-folded path. */
export class Claims {
  /** The claims made here, for the caller to store. */
  readonly made = new Map<string, Claim>();
  readonly #earlier: (key: string) => Promise<Claim | undefined> | undefined;

  constructor(earlier: (key: string) => Promise<Claim | undefined> | undefined = () => undefined) {
    this.#earlier = earlier;
  }

  /** The path inside Downloads for a file that wants `path` inside its batch's folder. Call it one at a time. */
  async take(batch: number, folder: string, path: string): Promise<string> {
    const parts = path.split('/');
    const name = parts.pop() ?? '';
    let prefix = folder && `${folder}/`;
    for (const part of parts) prefix = `${await this.#takeFolder(batch, prefix + part)}/`;
    return this.#takeFile(batch, prefix + name);
  }

  async find(path: string): Promise<Claim | undefined> {
    return this.made.get(foldCase(path)) ?? this.#earlier(foldCase(path));
  }

  async #takeFolder(batch: number, path: string): Promise<string> {
    const earlier = await this.find(path);
    if (earlier) return earlier.isFolder ? earlier.spelling : this.#takeFolder(batch, `${path}_`);
    this.made.set(foldCase(path), { spelling: path, batch, count: 1, isFolder: true });
    return path;
  }

  async #takeFile(batch: number, path: string): Promise<string> {
    const earlier = await this.find(path);
    // Whether an earlier batch's file is still there only the browser can tell, and it minds letter case.
    const free = !earlier || (earlier.batch !== batch && earlier.spelling === path && !earlier.isFolder);
    const count = free ? 1 : earlier.count + 1;
    this.made.set(foldCase(path), free ? { spelling: path, batch, count } : { ...earlier, count });
    return free ? path : this.#takeFile(batch, numbered(path, count));
  }
}
