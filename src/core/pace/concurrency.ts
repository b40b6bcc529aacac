/** How many requests an adaptive host gets at once. */
export interface Concurrency {
  limit: number;
  /** Successes at this limit. */
  successes: number;
  /** The limit that was last refused, and how many successes earn it another try. */
  refused?: { limit: number; patience: number };
}

const PATIENCE_GROWTH = 4;

export const newConcurrency = (): Concurrency => ({ limit: 1, successes: 0 });

export function raise(concurrency: Concurrency, ceiling: number): void {
  const { limit, refused } = concurrency;
  if (limit >= ceiling) return;
  const needed = refused?.limit === limit + 1 ? refused.patience : limit;
  if (++concurrency.successes < needed) return;
  concurrency.limit++;
  concurrency.successes = 0;
}

/** A request that ran alone says nothing against the limit, so that limit is not marked as refused. */
export function halve(concurrency: Concurrency, ceiling: number, ranAlone: boolean): void {
  const limit = Math.min(concurrency.limit, ceiling);
  if (limit > 1 && !ranAlone) {
    const before = Math.max(concurrency.refused?.patience ?? 0, limit - 1);
    concurrency.refused = { limit, patience: before * PATIENCE_GROWTH };
  }
  concurrency.limit = Math.max(1, Math.floor(limit / 2));
  concurrency.successes = 0;
}
