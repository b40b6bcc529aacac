import { hashOf } from '../base/hash';
import type { Link } from '../link/link';
import type { Choices } from '../take/visit';
import { pageKey } from '../url/crawl';
import { treeKey } from '../url/tree';

/** Stands for what a link is to. */
export function keyOf({ url, part, isFile }: Pick<Link, 'url' | 'part' | 'isFile'>, { take }: Choices): number {
  const text = part
    ? `part ${url}`
    : isFile
      ? url
      : take === undefined || take === 'listed'
        ? treeKey(url)
        : pageKey(url);
  return hashOf(text);
}

/** The keys of a run of links in a list. */
export interface Keys {
  first: number;
  keys: Float64Array;
}

/** Which links a batch has already, so that each find joins it once. */
export class Seen {
  readonly #positions = new Map<number, number>();

  constructor(runs: Keys[]) {
    for (const run of runs) this.add(run);
  }

  positionOf(key: number): number | undefined {
    return this.#positions.get(key);
  }

  add({ first, keys }: Keys): void {
    keys.forEach((key, nth) => this.#positions.has(key) || this.#positions.set(key, first + nth));
  }
}
