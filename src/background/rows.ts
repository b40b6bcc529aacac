import { linkRow, matches } from '../core/view/link-rows';
import type { ReplyOf, RowsQuery } from '../protocol';
import type { Worker } from './wake';

const MOST_ROWS = 500;

/** A window on a batch's links, in the list's order. */
export async function readRows(
  worker: Worker,
  { batch: id, from, count, filter }: RowsQuery,
): Promise<ReplyOf<'rows'>> {
  const { batches, engine, lists, store, transfers, robots } = worker;
  const batch = await batches.open(id);
  if (!batch) return { total: 0, rows: [] };

  const positions: number[] = [];
  const to = from + Math.min(count, MOST_ROWS);
  let total = batch.record.size;
  if (filter) {
    total = 0;
    for (let position = 0; position < batch.record.size; position++) {
      if (matches(batch, position, filter) && ++total > from && total <= to) positions.push(position);
    }
  } else for (let position = from; position < Math.min(to, total); position++) positions.push(position);

  const links = await Promise.all(positions.map((position) => lists.link(batch.idAt(position))));
  const allowed = await Promise.all(links.map(({ url }) => robots.allows(url)));
  await engine.commit();
  const results = await store.results(positions.map((position) => batch.idAt(batch.original(position))));
  const rows = positions.map((position, nth) => {
    const row = linkRow(engine.ledger, batch, position, links[nth]?.url ?? '', results[nth]);
    return { ...row, transferred: transfers.transferred(row.id), disallowed: !allowed[nth] };
  });
  return { total, rows };
}
