import { unwrap } from 'idb';
import type { Member } from '../../core/source/members';
import type { Reading } from '../../core/source/reading';
import type { Source } from '../../core/source/source';
import type { Connection } from './connection';
import { grouped } from './grouped';

/** The store's part that holds sources, their members, and what their pages and lists named when they were last read. */
export class SourceRecords {
  readonly #use: Connection['use'];

  constructor(connection: Connection) {
    this.#use = connection.use;
  }

  all(): Promise<Source[]> {
    return this.#use((db) => db.getAll('sources'));
  }

  /** With no members, those that it had stay. */
  put(source: Source, members?: Member[]): Promise<void> {
    return this.#use(async (db) => {
      const transaction = db.transaction(['sources', 'members'], 'readwrite');
      unwrap(transaction).objectStore('sources').put(source);
      if (members) unwrap(transaction).objectStore('members').put(JSON.stringify(members), source.id);
      await transaction.done;
    });
  }

  async members(id: number): Promise<Member[]> {
    return JSON.parse((await this.#use((db) => db.get('members', id))) ?? '[]') as Member[];
  }

  async remove(id: number): Promise<void> {
    const readings = IDBKeyRange.bound([id], [id, []]);
    await this.#use((db) =>
      Promise.all([db.delete('sources', id), db.delete('members', id), db.delete('readings', readings)]),
    );
  }

  reading(source: number, link: string): Promise<Reading | undefined> {
    return this.#use((db) => db.get('readings', [source, link]));
  }

  readonly putReading = grouped(
    (changes: { source: number; link: string; reading: Reading }[]): Promise<void[]> =>
      this.#use(async (db) => {
        const transaction = db.transaction('readings', 'readwrite', { durability: 'relaxed' });
        for (const { source, link, reading } of changes) unwrap(transaction.store).put(reading, [source, link]);
        await transaction.done;
        return [];
      }),
    100,
  );
}
