/** Joins the calls that come while `write` is busy into its next one, as a transaction costs far more than a record. */
export function grouped<Item, Outcome>(write: (items: Item[]) => Promise<Outcome[]>): (item: Item) => Promise<Outcome> {
  let last: Promise<unknown> = Promise.resolve();
  let next: { items: Item[]; outcomes: Promise<Outcome[]> } | undefined;

  return async (item) => {
    if (!next) {
      const items: Item[] = [];
      const outcomes = last.then(() => {
        next = undefined;
        return write(items);
      });
      next = { items, outcomes };
      last = outcomes.catch(() => {});
    }
    const { items, outcomes } = next;
    const nth = items.push(item) - 1;
    return (await outcomes)[nth] as Outcome;
  };
}
