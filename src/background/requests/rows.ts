import { isAllowed } from '../../core/http/robots';
import { STEPS } from '../../core/link/status';
import { textFilter } from '../../core/lists/text-filter';
import { decodeName } from '../../core/names/stated';
import { linkRow, matches } from '../../core/view/link-rows';
import type { ReplyOf, RowsQuery } from '../../protocol';
import type { Logic } from '../assemble';

const MOST_ROWS = 500;

/** Gives windows on a batch's links, in the list's order. */
export class Rows {
  readonly #logic: Logic;
  /** A search reads the whole list, and the panel asks again with every change. */
  #lastSearch: { key: string; hits: Promise<Uint8Array> } | undefined;

  constructor(logic: Logic) {
    this.#logic = logic;
  }

  async read({ batch: id, from, count, filter, search }: RowsQuery): Promise<ReplyOf<'rows'>> {
    const { batches, engine, lists, store, transfers, robots, receipts } = this.#logic;
    const batch = await batches.open(id);
    if (!batch) return { total: 0, rows: [] };
    const { size, parts, tally } = batch.table.counts;
    const hits = search ? await this.#search(id, size, search) : undefined;

    const positions: number[] = [];
    const to = from + Math.min(count, MOST_ROWS);
    let total = size;
    if (filter || hits || parts > 0 || tally.leftOut || STEPS.some((status) => tally[status])) {
      total = 0;
      for (let position = 0; position < size; position++) {
        if (batch.table.isPart(position) || (hits && !hits[position]) || !matches(batch, position, filter)) continue;
        if (++total > from && total <= to) positions.push(position);
      }
    } else for (let position = from; position < Math.min(to, total); position++) positions.push(position);

    const links = await Promise.all(positions.map((position) => lists.link(batch.idAt(position))));
    const allowed = await Promise.all(links.map(async ({ url }) => isAllowed((await robots.at(url)).rules, url)));
    await engine.commit();
    const results = await store.results(positions.map((position) => batch.idAt(batch.table.original(position))));
    const known = await Promise.all(
      links.map(
        async (link, nth) =>
          results[nth] ??
          (batch.table.statusAt(positions[nth] ?? 0) === 'unchanged' ? receipts.asKnown(batch, link) : undefined),
      ),
    );
    const rows = positions.map((position, nth) => {
      const row = linkRow(engine.queue, batch, position, links[nth]?.listed ?? links[nth]?.url ?? '', known[nth]);
      return { ...row, transferred: transfers.transferred(row.id), disallowed: !allowed[nth] };
    });
    return { total, rows };
  }

  #search(batch: number, size: number, search: string): Promise<Uint8Array> {
    const key = `${batch} ${size} ${search}`;
    const scan = async (): Promise<Uint8Array> => {
      const [test, hits] = [textFilter(search), new Uint8Array(size)];
      for await (const { first, links } of this.#logic.lists.all(batch)) {
        links.forEach(({ url, name = '', text = '' }, nth) => {
          hits[first + nth] = Number(test(`${url}\n${url.includes('%') ? decodeName(url) : ''}\n${name}\n${text}`));
        });
      }
      return hits;
    };
    if (this.#lastSearch?.key !== key) this.#lastSearch = { key, hits: scan() };
    return this.#lastSearch.hits;
  }
}
