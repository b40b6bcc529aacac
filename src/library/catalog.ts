// Writes the library: entries, their texts, and the index of their words.
import { addressKey, type LibraryEntry, type Noted } from '../core/library/entry';
import type { Forgetting } from '../core/library/query';
import { searchable } from '../core/library/words';
import { nameOfPath } from '../core/names/paths';
import { decodeName } from '../core/names/stated';
import type { Tables } from './tables';

/** So many entries can share one millisecond before their ids spill into the next. */
export const IDS_PER_MS = 1024;

const FIELDS = [
  'item',
  'link',
  'url',
  'title',
  'authors',
  'site',
  'kind',
  'folder',
  'destination',
  'path',
  'archive',
  'size',
  'sha256',
  'fetchedAt',
] as const;
const INSERT = `INSERT INTO entries (id, linkKey, urlKey, isNewest, isChange, ${FIELDS.join()}) VALUES (?, ?, ?, ?, ?, ${FIELDS.map(() => '?').join()})`;
const SHELVES = ['folder', 'site', 'kind'] as const;

type Stored = LibraryEntry & { id: number; isNewest: number };

/** It must give the same for an entry as long as that is in the index, or its words could not be taken out. */
const namesOf = ({ title, authors, link, url, path }: LibraryEntry): string =>
  searchable(
    [title, authors, nameOfPath(path), decodeName(link), url === link ? '' : decodeName(url)]
      .join('\n')
      .replace(/https?:\/\//g, ''),
  );

export class Catalog {
  readonly #tables: Tables;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** Adding the same again changes nothing. A `mark` is set in the same transaction. */
  add(all: (Noted & { text?: string })[], mark?: [name: string, value: string]): void {
    this.#tables.inOne(() => {
      for (const one of all) this.#add(one);
      if (mark) this.#tables.all('REPLACE INTO marks VALUES (?, ?)', ...mark);
    });
  }

  mark(name: string): string | undefined {
    return this.#tables.value('SELECT value FROM marks WHERE name = ?', name)?.toString();
  }

  /** Returns where the pages among them lie, whose bytes Mosey may have kept too. */
  forget(what: Forgetting): Pick<LibraryEntry, 'folder' | 'path'>[] {
    const tables = this.#tables;
    const isAll = 'all' in what;
    const entries = isAll
      ? []
      : 'item' in what
        ? tables.all<Stored>('SELECT * FROM entries WHERE item = ?', what.item)
        : tables.all<Stored>('SELECT * FROM entries WHERE site = ?', what.site);
    tables.inOne(() => {
      for (const entry of entries) this.#remove(entry);
      if (isAll && what.all === 'text')
        for (const entry of tables.all<Stored>('SELECT entries.* FROM texts JOIN entries USING (id)')) {
          this.#unindex(entry);
          this.#index(entry, undefined);
        }
      else if (isAll)
        for (const sql of [
          'DELETE FROM entries',
          'DELETE FROM texts',
          'DELETE FROM shelves',
          "INSERT INTO words (words) VALUES ('delete-all')",
        ])
          tables.all(sql);
    });
    tables.all('PRAGMA incremental_vacuum');
    return entries.flatMap(({ folder, path, kind }) => (kind === 'page' ? { folder, path } : []));
  }

  #add({ older = [], isMinor, text, ...entry }: Noted & { text?: string }): void {
    const tables = this.#tables;
    const versions = tables.all<Stored>('SELECT * FROM entries WHERE item = ? ORDER BY id', entry.item);
    for (const { sha256, path, size, fetchedAt } of older) {
      const known = versions.find((one) => one.sha256 === sha256 || one.fetchedAt === fetchedAt);
      if (!known) versions.push(this.#insert({ ...entry, sha256, path, size, fetchedAt }, undefined, false, false));
      else if (known.path !== path) this.#amend(known, { path, sha256, size });
    }
    // A page whose links were put right has other bytes, and is the version that it was.
    const same = versions.find(
      ({ fetchedAt, path, archive }) => fetchedAt === entry.fetchedAt && (path === entry.path || archive !== ''),
    );
    if (same) return this.#amend(same, entry, text);
    const newest = versions.find(({ isNewest }) => isNewest);
    const isNewest = !newest || newest.fetchedAt <= entry.fetchedAt;
    if (newest && isNewest) this.#retire(newest);
    this.#insert(entry, text, isNewest, newest !== undefined && newest.sha256 !== entry.sha256 && !isMinor);
  }

  #insert(entry: LibraryEntry, text: string | undefined, isNewest: boolean, isChange: boolean): Stored {
    const tables = this.#tables;
    const id = this.#freeId(Math.floor(entry.fetchedAt) * IDS_PER_MS);
    const [linkKey, urlKey] = [addressKey(entry.link), entry.url === entry.link ? null : addressKey(entry.url)];
    tables.all(INSERT, id, linkKey, urlKey, Number(isNewest), Number(isChange), ...FIELDS.map((name) => entry[name]));
    const stored = { ...entry, id, isNewest: Number(isNewest) };
    this.#index(stored, text);
    if (isNewest) this.#shelve(entry, 1);
    return stored;
  }

  #freeId(first: number): number {
    const id = Number(
      this.#tables.value('SELECT max(id) + 1 FROM entries WHERE id >= ? AND id < ?', first, first + IDS_PER_MS) ??
        first,
    );
    return id < first + IDS_PER_MS ? id : this.#freeId(id);
  }

  /** History may have brought an entry before its own note did, which alone has its text and destination. */
  #amend(entry: Stored, changes: Partial<LibraryEntry>, text?: string): void {
    const { path, sha256, size, archive, destination } = { ...entry, ...changes };
    const hasOtherWords = text !== undefined || nameOfPath(path) !== nameOfPath(entry.path);
    const kept = hasOtherWords ? this.#unindex(entry) : undefined;
    this.#tables.all(
      'UPDATE entries SET path = ?, sha256 = ?, size = ?, archive = ?, destination = ? WHERE id = ?',
      path,
      sha256,
      size,
      archive,
      destination || entry.destination,
      entry.id,
    );
    Object.assign(entry, { path, sha256 });
    if (hasOtherWords) this.#index(entry, text ?? kept);
  }

  #retire(entry: Stored): void {
    this.#tables.all('UPDATE entries SET isNewest = 0 WHERE id = ?', entry.id);
    this.#shelve(entry, -1);
  }

  #remove(entry: Stored): void {
    this.#unindex(entry);
    if (entry.isNewest) this.#shelve(entry, -1);
    this.#tables.all('DELETE FROM entries WHERE id = ?', entry.id);
  }

  #index(entry: Stored, text: string | undefined): void {
    if (text) this.#tables.all('INSERT INTO texts VALUES (?, ?)', entry.id, text);
    this.#tables.all(
      'INSERT INTO words (rowid, names, text) VALUES (?, ?, ?)',
      entry.id,
      namesOf(entry),
      searchable(text ?? ''),
    );
  }

  /** Returns the text that it had. */
  #unindex(entry: Stored): string | undefined {
    const text = this.#tables.value('DELETE FROM texts WHERE id = ? RETURNING text', entry.id)?.toString();
    this.#tables.all(
      "INSERT INTO words (words, rowid, names, text) VALUES ('delete', ?, ?, ?)",
      entry.id,
      namesOf(entry),
      searchable(text ?? ''),
    );
    return text;
  }

  #shelve(entry: LibraryEntry, by: number): void {
    for (const name of SHELVES) {
      this.#tables.all(
        'INSERT INTO shelves VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET items = items + ?3',
        name,
        entry[name],
        by,
      );
      if (by < 0)
        this.#tables.all('DELETE FROM shelves WHERE name = ? AND value = ? AND items <= 0', name, entry[name]);
    }
  }
}
