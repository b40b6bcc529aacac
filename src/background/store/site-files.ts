import { unwrap } from 'idb';
import type { Connection } from './connection';
import { grouped } from './grouped';
import type { SiteFile } from './schema';

type Small = Uint8Array<ArrayBuffer>;

const PAGE = 500;

const rangeOf = (place: string, after = ''): IDBKeyRange => IDBKeyRange.bound([place, after], [place, []], true);

/** What Mosey has written of sites' copies beside their links' results. It cannot read Downloads, so it keeps pages' bytes too. */
export class SiteFiles {
  readonly #use: Connection['use'];

  constructor(connection: Connection) {
    this.#use = connection.use;
  }

  find(place: string, path: string): Promise<SiteFile | undefined> {
    return this.#use((db) => db.get('siteFiles', [place, path]));
  }

  bytesOf({ place, path }: Pick<SiteFile, 'place' | 'path'>): Promise<Small | undefined> {
    return this.#use((db) => db.get('siteBytes', [place, path]));
  }

  /** A few hundred at a time. */
  async *in(place: string): AsyncGenerator<SiteFile[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const range: IDBKeyRange = rangeOf(place, after);
      const files: SiteFile[] = await this.#use((db) => db.getAll('siteFiles', range, PAGE));
      yield files;
      after = files[PAGE - 1]?.path;
    }
  }

  /** With no bytes, those that it had stay. */
  readonly put = grouped((changes: { file: SiteFile; bytes?: Small }[]): Promise<void[]> =>
    this.#use(async (db) => {
      const transaction = db.transaction(['siteFiles', 'siteBytes'], 'readwrite', { durability: 'relaxed' });
      const bare = unwrap(transaction);
      for (const { file, bytes } of changes) {
        bare.objectStore('siteFiles').put(file);
        if (bytes) bare.objectStore('siteBytes').put(bytes, [file.place, file.path]);
      }
      await transaction.done;
      return [];
    }),
  );

  /** Forgets the bytes of these pages, or of all. */
  async dropBytes(pages?: [place: string, path: string][]): Promise<void> {
    await this.#use((db) => {
      const transaction = db.transaction('siteBytes', 'readwrite');
      for (const key of pages ?? [IDBKeyRange.upperBound([ARCHIVES], true)]) unwrap(transaction.store).delete(key);
      return transaction.done;
    });
  }

  /** Forgets a place, or with none, every folder. Archives that are still being made are no folders. */
  async clear(place?: string): Promise<void> {
    const range = place === undefined ? IDBKeyRange.upperBound([ARCHIVES], true) : rangeOf(place);
    await this.#use((db) => Promise.all([db.delete('siteFiles', range), db.delete('siteBytes', range)]));
  }
}

/** It sorts after every folder, and no folder can have it in its name. */
export const ARCHIVES = '\uffff';

/** Where a batch's pages are noted if they go into archives, and with `nth`, the shared files of one of those. */
export const placeInArchive = (batch: number, nth?: number): string => `${ARCHIVES}${batch} ${nth ?? ''}`;

/** Where history notes what the archives of a source hold. */
export const placeOfArchives = (source: number): string => `${ARCHIVES}source ${source}`;
