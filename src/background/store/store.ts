import { unwrap, type StoreNames } from 'idb';
import type { ClockState } from '../../core/base/time';
import { isRecent, type BatchData, type BatchRecord, type BatchSummary } from '../../core/batch/record';
import type { Keys } from '../../core/batch/seen';
import { noCounts } from '../../core/batch/table';
import type { Directions } from '../../core/http/robots';
import { notedOf } from '../../core/library/entry';
import { batchOf, linkId, positionOf } from '../../core/link/id';
import type { Result } from '../../core/link/state';
import { Claims } from '../../core/names/claims';
import { foldCase } from '../../core/names/safe';
import type { ThrottleEvent } from '../../core/pace/throttle-event';
import type { Changes, Memory } from '../../core/queue/changes';
import type { Settings } from '../../core/settings/settings';
import { takeOf } from '../../core/take/takes';
import type { PackedList } from '../../protocol';
import { Bodies } from './bodies';
import { Checkpoints } from './checkpoints';
import { keysOf } from './chunks';
import { Connection } from './connection';
import { getMany } from './get-many';
import { grouped } from './grouped';
import { History } from './history';
import { LibraryNotes } from './library-notes';
import { restored, stored } from './records';
import type { Intent, Schema, Segment, Singles } from './schema';
import { placeInArchive, SiteFiles } from './site-files';
import { SourceRecords } from './source-records';

export type ClosedBatch = BatchSummary & { record: BatchRecord };

const EVENTS_KEPT = 2000;

const rangeOf = (batch: number): IDBKeyRange => IDBKeyRange.bound(linkId(batch, 0), linkId(batch + 1, 0), false, true);

/** The one owner of IndexedDB. Each method is one transaction, and rejects if that did not commit. */
export class Store {
  readonly history: History;
  readonly bodies: Bodies;
  readonly libraryNotes: LibraryNotes;
  readonly sources: SourceRecords;
  readonly siteFiles: SiteFiles;
  readonly checkpoints: Checkpoints;
  readonly #connection: Connection;
  readonly #use: Connection['use'];
  #lastEvent: number;

  private constructor(connection: Connection, lastEvent: number) {
    this.#connection = connection;
    this.#use = connection.use;
    this.history = new History(connection);
    this.bodies = new Bodies(connection);
    this.siteFiles = new SiteFiles(connection);
    this.sources = new SourceRecords(connection);
    this.libraryNotes = new LibraryNotes(connection);
    this.checkpoints = new Checkpoints(connection);
    this.#lastEvent = lastEvent;
  }

  static async open(): Promise<Store> {
    const connection = await Connection.open();
    const last = await connection.use((db) => db.transaction('events').store.openKeyCursor(null, 'prev'));
    return new Store(connection, last?.key ?? 0);
  }

  reopen(): Promise<void> {
    return this.#connection.reopen();
  }

  /** The number of the newest throttle event. */
  get lastEvent(): number {
    return this.#lastEvent;
  }

  single<Key extends keyof Singles>(key: Key): Promise<Singles[Key] | undefined> {
    return this.#use((db) => db.get('singles', key)) as Promise<Singles[Key] | undefined>;
  }

  async putSettings(settings: Partial<Settings>): Promise<void> {
    await this.#use((db) => db.put('singles', settings, 'settings'));
  }

  async putLastBatch(id: number): Promise<void> {
    await this.#use((db) => db.put('singles', id, 'lastBatch'));
  }

  async putRemoved(batches: number[]): Promise<void> {
    await this.#use((db) => db.put('singles', batches, 'removed'));
  }

  /** What the queue wakes up with, and the records of the batches that are left closed. */
  async load(now: number, { forgetAfterMs }: Settings): Promise<{ memory: Memory; closed: ClosedBatch[] }> {
    const [queue, hosts, links, records, checkpoints] = await this.#use((db) =>
      Promise.all([
        this.single('queue'),
        db.getAll('hosts'),
        db.getAll('links'),
        db.getAll('batches'),
        db.getAll('checkpoints'),
      ]),
    );
    const summaries = records.map(restored.batch);
    const isOpen = ({ record }: ClosedBatch): boolean => isRecent(record.phase, now, forgetAfterMs);
    const memory = {
      queue: queue && restored.queue(queue),
      hosts: hosts.map(restored.host),
      links: links.map(restored.link),
      batches: await Promise.all(summaries.filter(isOpen).map(({ record }) => this.loadBatch(record))),
      staged: new Map(checkpoints.map(({ id, size, resume }) => [id, resume ? size : 0])),
    };
    return { memory, closed: summaries.filter((one) => !isOpen(one)) };
  }

  async loadBatch(record: BatchRecord): Promise<BatchData> {
    const [segments, chunks] = await Promise.all([
      this.segments(record.id),
      this.#use((db) => db.getAll('statuses', rangeOf(record.id))),
    ]);
    const [seen, take] = [[] as Keys[], takeOf(record.options)];
    for (const segment of segments) {
      const keys = segment.keys ?? (take.findsBy && (await keysOf(segment, take)));
      if (keys) seen.push({ first: positionOf(segment.id), keys });
    }
    const statuses = chunks.map(({ id, codes }) => ({ first: positionOf(id), codes }));
    return { record, indexes: segments.map(({ index }) => index), statuses, seen };
  }

  segments(batch: number): Promise<Segment[]> {
    return this.#use((db) => db.getAll('lists', rangeOf(batch)));
  }

  /** The segment that holds a link. */
  async segmentAt(id: number): Promise<Segment> {
    const range = IDBKeyRange.bound(linkId(batchOf(id), 0), id);
    const cursor = await this.#use((db) => db.transaction('lists').store.openCursor(range, 'prev'));
    if (!cursor) throw new Error(`The list of batch ${batchOf(id)} is missing`);
    return cursor.value;
  }

  addBatch({ record, statuses, seen }: BatchData, list: PackedList): Promise<void> {
    const counts = { ...noCounts(), size: list.index.entries.length };
    return this.#write(['singles', 'batches', 'lists', 'statuses'], 'strict', (table) => {
      table('singles').put(record.id, 'lastBatch');
      table('batches').add(stored.batch({ record, counts }));
      for (const { first, codes } of statuses) table('statuses').add({ id: linkId(record.id, first), codes });
      table('lists').add({ ...list, id: linkId(record.id, 0), keys: seen[0]?.keys });
    });
  }

  async removeBatch(batch: number): Promise<void> {
    await this.siteFiles.clear(placeInArchive(batch));
    const ranged = ['lists', 'statuses', 'results', 'intents'] as const;
    return this.#write(['batches', ...ranged], 'relaxed', (table) => {
      table('batches').delete(batch);
      for (const name of ranged) table(name).delete(rangeOf(batch));
    });
  }

  /** Records are copied before this returns, so the queue may go on changing them. */
  commit(sets: Changes[], clock: ClockState): Promise<void> {
    const names = [
      'singles',
      'hosts',
      'batches',
      'lists',
      'statuses',
      'links',
      'results',
      'intents',
      'events',
      'robots',
      'history',
      'unlisted',
    ] as const;
    return this.#write(names, 'relaxed', (table) => {
      table('singles').put(clock, 'clock');
      for (const changes of sets) {
        table('singles').put(stored.queue(changes.queue), 'queue');
        for (const key of changes.forgottenHosts) {
          table('hosts').delete(key);
          table('robots').delete(key);
        }
        for (const { id } of changes.results) {
          table('links').delete(id);
          table('intents').delete(id);
        }
        for (const host of changes.hosts) table('hosts').put(stored.host(host));
        for (const batch of changes.batches) table('batches').put(stored.batch(batch));
        for (const { batch, first, ...segment } of changes.found)
          table('lists').put({ ...segment, id: linkId(batch, first) });
        for (const { batch, first, codes } of changes.statuses)
          table('statuses').put({ id: linkId(batch, first), codes });
        for (const result of changes.results) table('results').put(stored.result(result));
        for (const link of changes.links) table('links').put(stored.link(link));
        for (const { folder, file } of changes.history) table('history').put({ folder, file });
        const notes = changes.history.flatMap(({ file, folder, news }) =>
          news ? notedOf(file, { folder, ...news }) : [],
        );
        if (notes.length > 0) table('unlisted').add(notes);
        for (const event of changes.events) table('events').put(event, ++this.#lastEvent);
        if (changes.events.length > 0) table('events').delete(IDBKeyRange.upperBound(this.#lastEvent - EVENTS_KEPT));
      }
    });
  }

  async results(ids: number[]): Promise<(Result | undefined)[]> {
    const results = await this.#use((db) => getMany(db.transaction('results').store, ids));
    return results.map((result) => result && restored.result(result));
  }

  /** Newest first. */
  async events(count = EVENTS_KEPT): Promise<ThrottleEvent[]> {
    const events = await this.#use((db) => db.getAll('events', IDBKeyRange.lowerBound(this.#lastEvent - count, true)));
    return events.reverse();
  }

  intents(): Promise<Intent[]> {
    return this.#use((db) => db.getAll('intents'));
  }

  /** Stores the intent to save. Given the batch's `folder`, it first claims a path there that no other file has. */
  intend(intent: Intent, folder?: string): Promise<Intent> {
    return this.#intend({ intent, folder });
  }

  readonly #intend = grouped((orders: { intent: Intent; folder?: string }[]) =>
    this.#use(async (db) => {
      const transaction = db.transaction(['claims', 'intents'], 'readwrite');
      const table = transaction.objectStore('claims');
      const write = async (): Promise<Intent[]> => {
        // Nearly every file gets the path it wants, so those are looked up together.
        const keys = orders.map(({ intent, folder }) => foldCase(folder ? `${folder}/${intent.path}` : intent.path));
        const known = new Map(await Promise.all(keys.map(async (key) => [key, await table.get(key)] as const)));
        const claims = new Claims(async (key) => (known.has(key) ? known.get(key) : table.get(key)));
        const intents = [];
        for (const { intent, folder } of orders) {
          intents.push(
            folder === undefined
              ? intent
              : { ...intent, path: await claims.take(batchOf(intent.id), folder, intent.path) },
          );
        }
        for (const [key, claim] of claims.made) unwrap(table).put(claim, key);
        for (const intent of intents) unwrap(transaction).objectStore('intents').put(intent);
        return intents;
      };
      return (await Promise.all([write(), transaction.done]))[0];
    }),
  );

  robots(host: string): Promise<Directions | undefined> {
    return this.#use((db) => db.get('robots', host));
  }

  async putRobots(host: string, directions: Directions): Promise<void> {
    await (directions.rules.length > 0 || directions.sitemaps
      ? this.#use((db) => db.put('robots', directions, host))
      : this.#use((db) => db.delete('robots', host)));
  }

  async isAnyClaimed(paths: string[]): Promise<boolean> {
    return (await Promise.all(paths.map((path) => this.#use((db) => db.get('claims', foldCase(path)))))).some(Boolean);
  }

  /** Blind writes go to the bare transaction: a promise for each would cost time, and all reject at once. */
  #write<Table extends StoreNames<Schema>>(
    names: readonly Table[],
    durability: IDBTransactionDurability,
    write: (table: (name: Table) => IDBObjectStore) => void,
  ): Promise<void> {
    return this.#use(async (db) => {
      const transaction = db.transaction(names, 'readwrite', { durability });
      const bare = unwrap(transaction);
      try {
        write((name) => bare.objectStore(name));
        bare.commit();
      } catch (error) {
        bare.abort();
        await transaction.done.catch(() => {});
        throw error;
      }
      await transaction.done;
    });
  }
}
