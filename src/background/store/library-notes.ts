import { unwrap } from 'idb';
import type { Noted } from '../../core/library/entry';
import type { Connection } from './connection';
import { grouped } from './grouped';

/** A record holds all that one commit has saved. */
const RECORDS_AT_ONCE = 20;

/** What has been saved and is not in the library yet, and the texts of its pages. Commits write to it. */
export class LibraryNotes {
  readonly #use: Connection['use'];

  constructor(connection: Connection) {
    this.#use = connection.use;
  }

  async add(notes: Noted[]): Promise<void> {
    if (notes.length > 0) await this.#use((db) => db.add('unlisted', notes));
  }

  readonly putText = grouped((texts: [key: string, text: string][]): Promise<void[]> =>
    this.#use(async (db) => {
      const transaction = db.transaction('texts', 'readwrite', { durability: 'relaxed' });
      for (const [key, text] of texts) unwrap(transaction.store).put(text, key);
      await transaction.done;
      return [];
    }),
  );

  /** The oldest, with their texts. `done` deletes them. None if there are none. */
  next(): Promise<{ notes: (Noted & { text?: string })[]; done: () => Promise<unknown> } | undefined> {
    return this.#use(async (db) => {
      const { store } = db.transaction('unlisted');
      const [keys, records] = await Promise.all([
        store.getAllKeys(null, RECORDS_AT_ONCE),
        store.getAll(null, RECORDS_AT_ONCE),
      ]);
      if (keys.length === 0) return undefined;
      const texts = db.transaction('texts').store;
      const notes = await Promise.all(
        records.flat().map(async (note) => ({ ...note, text: note.textKey && (await texts.get(note.textKey)) })),
      );
      const done = (): Promise<unknown> =>
        this.#use((again) => {
          const transaction = again.transaction(['unlisted', 'texts'], 'readwrite');
          unwrap(transaction)
            .objectStore('unlisted')
            .delete(IDBKeyRange.upperBound(keys.at(-1)));
          for (const { textKey } of notes) if (textKey) unwrap(transaction).objectStore('texts').delete(textKey);
          return transaction.done;
        });
      return { notes, done };
    });
  }

  /** Those of pages that were never saved. */
  async dropTexts(): Promise<void> {
    await this.#use((db) => db.clear('texts'));
  }
}
