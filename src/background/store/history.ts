import { unwrap } from 'idb';
import type { FileResult } from '../../core/link/file-result';
import { liesIn, type Place } from '../../core/output/template';
import type { HistoryEntry } from '../../core/queue/changes';
import type { PackedList } from '../../protocol';
import { chunksOf } from './chunks';
import type { Connection } from './connection';
import { ARCHIVES } from './site-files';

const PAGE = 5000;

/** The store's part that remembers which links were saved into which folder. Commits write to it. */
export class History {
  readonly #use: Connection['use'];

  constructor(connection: Connection) {
    this.#use = connection.use;
  }

  async find(folder: string, link: string): Promise<FileResult | undefined> {
    return (await this.#use((db) => db.get('history', [folder, link])))?.file;
  }

  /** Newest first. */
  async findBy(index: 'identity' | 'sha256', folder: string, value: string): Promise<FileResult[]> {
    const entries = await this.#use((db) => db.getAllFromIndex('history', index, [folder, value], PAGE));
    return entries.map(({ file }) => file).sort((a, b) => b.fetchedAt - a.fetchedAt);
  }

  async *filesIn(folder: string): AsyncGenerator<FileResult> {
    for await (const { file } of this.#entries([folder], [folder, []])) yield file;
  }

  async knows(folder: string): Promise<boolean> {
    return (await this.#use((db) => db.getKey('history', IDBKeyRange.bound([folder], [folder, []])))) !== undefined;
  }

  /** Where in a list the links are that were saved into a folder before, and when the last of them was. */
  async match(place: Place, list: Omit<PackedList, 'index'>): Promise<{ positions: number[]; lastAt: number }> {
    const saved = new Map<string, Pick<FileResult, 'path' | 'fetchedAt'>>();
    for await (const { file } of this.#entries([place.folder], [place.folder, []])) {
      saved.set(file.link, { path: file.path, fetchedAt: file.fetchedAt });
    }
    const found = { positions: [] as number[], lastAt: 0 };
    if (saved.size === 0) return found;
    for await (const { first, links } of chunksOf(list)) {
      for (const [nth, link] of links.entries()) {
        const file = saved.get(link.url);
        if (!file || !liesIn(place, link, file.path)) continue;
        saved.delete(link.url);
        found.lastAt = Math.max(found.lastAt, file.fetchedAt);
        found.positions.push(first + nth);
      }
    }
    return found;
  }

  /** A few thousand entries of any folder, from the one after `last` on. */
  page(last?: [folder: string, link: string]): Promise<HistoryEntry[]> {
    return this.#use((db) => db.getAll('history', IDBKeyRange.bound(last ?? [], [ARCHIVES], true), PAGE));
  }

  /** Notes files that no commit does. */
  add(folder: string, files: FileResult[]): Promise<void> {
    return this.#use(async (db) => {
      const transaction = db.transaction('history', 'readwrite');
      for (const file of files) unwrap(transaction.store).put({ folder, file });
      await transaction.done;
    });
  }

  async forgetAll(folder: string): Promise<void> {
    await this.#use((db) => db.delete('history', IDBKeyRange.bound([folder], [folder, []])));
  }

  /** The paths that files have taken are history too. */
  async clear(): Promise<void> {
    await Promise.all([
      this.#use((db) => db.delete('history', IDBKeyRange.upperBound([ARCHIVES], true))),
      this.#use((db) => db.clear('claims')),
    ]);
  }

  async *#entries(from: IDBValidKey, to: IDBValidKey): AsyncGenerator<HistoryEntry> {
    for (let after = from; ;) {
      const page = await this.#use((db) => db.getAll('history', IDBKeyRange.bound(after, to, true), PAGE));
      yield* page;
      const last = page[PAGE - 1];
      if (!last) return;
      after = [last.folder, last.file.link];
    }
  }
}
