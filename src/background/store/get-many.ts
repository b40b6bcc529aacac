interface Table<Value> {
  getAllKeys(range: IDBKeyRange): Promise<number[]>;
  getAll(range: IDBKeyRange): Promise<Value[]>;
}

/** Ids this close are read as one range, since a request costs far more than a record. */
const NEAR = 3;

/** The value of each id, in the same order. */
export async function getMany<Value>(table: Table<Value>, ids: number[]): Promise<(Value | undefined)[]> {
  const runs: [first: number, last: number][] = [];
  for (const id of ids.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && id - run[1] <= NEAR) run[1] = id;
    else runs.push([id, id]);
  }

  const found = new Map<number, Value | undefined>();
  const read = async (range: IDBKeyRange): Promise<void> => {
    const [keys, values] = await Promise.all([table.getAllKeys(range), table.getAll(range)]);
    for (const [nth, key] of keys.entries()) found.set(key, values[nth]);
  };
  await Promise.all(runs.map((run) => read(IDBKeyRange.bound(...run))));
  return ids.map((id) => found.get(id));
}
