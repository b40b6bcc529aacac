// Reads the library.
import { addressKey, type ItemKind } from '../core/library/entry';
import type { Found, LibraryQuery, Shelved, Shelves } from '../core/library/query';
import { excerptOf, phrasesIn, queryOf } from '../core/library/words';
import { IDS_PER_MS } from './catalog';
import type { Tables } from './tables';

const SHELVES_SHOWN = 300;
const COLUMNS = 'entries.*, EXISTS (SELECT 1 FROM texts WHERE texts.id = entries.id) AS hasText';

export class Finder {
  readonly #tables: Tables;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** Newest first. A search also looks in older versions, and gives each item's newest that has the words. */
  find({ search = '', folder, site, kind, from, to, isChange, count }: LibraryQuery): Found {
    const phrases = phrasesIn(search);
    const id = phrases.length > 0 ? 'words.rowid' : 'entries.id';
    const terms = Object.entries({
      'words MATCH ?': queryOf(phrases) || undefined,
      'folder = ?': folder,
      'site = ?': site,
      'kind = ?': kind,
      [`${id} >= ?`]: from && from * IDS_PER_MS,
      [`${id} < ?`]: to && to * IDS_PER_MS,
    }).flatMap(([sql, value]) => (value === undefined ? [] : { sql, value }));
    const which = isChange ? ['isChange'] : phrases.length > 0 || to ? ['1'] : ['isNewest'];
    const source = phrases.length > 0 ? 'words CROSS JOIN entries ON entries.id = words.rowid' : 'entries';
    const sql = `SELECT ${COLUMNS} FROM ${source} WHERE ${[...terms.map((one) => one.sql), ...which].join(' AND ')} ORDER BY ${id} DESC LIMIT ?`;

    for (let limit = count + 1; ; limit *= 4) {
      const rows = this.#tables.all<Shelved>(sql, ...terms.map(({ value }) => value), limit);
      const items = new Map<number, Shelved>();
      for (const row of rows) if (!items.has(row.item)) items.set(row.item, row);
      if (items.size <= count && rows.length === limit) continue;
      const hits = [...items.values()].slice(0, count).map((row) => ({
        ...row,
        versions: Number(this.#tables.value('SELECT count(*) FROM entries WHERE item = ?', row.item)),
        excerpt: phrases.length > 0 && row.hasText ? excerptOf(this.textOf(row.id) ?? '', phrases) : undefined,
      }));
      return { hits, hasMore: items.size > count };
    }
  }

  /** Newest first. */
  versionsOf(item: number): Shelved[] {
    return this.#tables.all(`SELECT ${COLUMNS} FROM entries WHERE item = ? ORDER BY id DESC`, item);
  }

  textOf(id: number): string | undefined {
    return this.#tables.value('SELECT text FROM texts WHERE id = ?', id)?.toString();
  }

  /** When each address was last saved, or 0. */
  savedAt(urls: string[]): number[] {
    const sql = 'SELECT max(fetchedAt) FROM entries WHERE linkKey = ?1 OR urlKey = ?1';
    return urls.map((url) => Number(this.#tables.value(sql, addressKey(url)) ?? 0));
  }

  shelves(): Shelves {
    const tables = this.#tables;
    const valuesOf = (name: string): string[] =>
      tables
        .all<{ value: string }>(
          'SELECT value FROM shelves WHERE name = ? ORDER BY items DESC LIMIT ?',
          name,
          SHELVES_SHOWN,
        )
        .map(({ value }) => value);
    return {
      folders: valuesOf('folder'),
      sites: valuesOf('site'),
      kinds: valuesOf('kind') as ItemKind[],
      items: Number(tables.value("SELECT total(items) FROM shelves WHERE name = 'kind'")),
      bytes: Number(tables.value('PRAGMA page_count')) * Number(tables.value('PRAGMA page_size')),
    };
  }
}
