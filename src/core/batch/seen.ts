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

  /** Of the user's own repeats the first counts, and of links that were found twice, the last. */
  add({ first, keys }: Keys): void {
    keys.forEach((key, nth) => (first === 0 && this.#positions.has(key)) || this.#positions.set(key, first + nth));
  }
}
