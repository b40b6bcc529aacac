import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import type { Hop } from '../../core/http/hop';
import type { RobotsRule } from '../../core/http/robots';
import type { Claim } from '../../core/names/claims';
import type {
  BatchRecord,
  HistoryEntry,
  HostRecord,
  LiveLink,
  MarkChunk,
  QueueRecord,
  Result,
  ThrottleEvent,
} from '../../core/queue/records';
import type { Settings } from '../../core/settings';
import type { ClockState } from '../../core/time';
import type { PackedList } from '../../protocol';

/** Written before the browser is asked to save, so that its record can be found again after a crash. */
export interface Intent {
  id: number;
  key: string;
  url: string;
  path: string;
  sha256: string;
}

/** How much of a body is safely in staging. */
export interface Checkpoint {
  id: number;
  size: number;
  parts: number;
  /** What is needed to go on with it; none once it is whole. */
  resume?: { reply: Hop; hashState: Uint8Array };
}

/** A list is its first part and one more for each listing that added to it. `id` is that of its first link. */
export type ListPart = PackedList & { id: number };

export interface Singles {
  queue: QueueRecord;
  clock: ClockState;
  /** Ids are never used twice. */
  lastBatch: number;
  settings: Partial<Settings>;
}

export interface Schema extends DBSchema {
  singles: { key: keyof Singles; value: Singles[keyof Singles] };
  batches: { key: number; value: BatchRecord };
  lists: { key: number; value: ListPart };
  marks: { key: number; value: MarkChunk };
  links: { key: number; value: LiveLink };
  results: { key: number; value: Result };
  hosts: { key: string; value: HostRecord };
  events: { key: number; value: ThrottleEvent };
  intents: { key: number; value: Intent };
  claims: { key: string; value: Claim };
  /** By host name. */
  robots: { key: string; value: RobotsRule[] };
  /** By folder and link. */
  history: { key: [string, string]; value: HistoryEntry };
  /** The first link that was redirected to an address, by batch and address. */
  ends: { key: [number, string]; value: number };
  bodies: { key: number; value: Uint8Array<ArrayBuffer> };
  checkpoints: { key: number; value: Checkpoint };
}

export type Database = IDBPDatabase<Schema>;
type Migration = (db: Database, transaction: IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>) => void;

/** Entry n takes the store from format n to format n + 1. A released entry never changes. */
const MIGRATIONS: Migration[] = [
  (db) => {
    for (const name of ['singles', 'events', 'claims', 'robots', 'ends', 'bodies'] as const) db.createObjectStore(name);
    for (const name of ['batches', 'lists', 'marks', 'links', 'results', 'intents', 'checkpoints'] as const) {
      db.createObjectStore(name, { keyPath: 'id' });
    }
    db.createObjectStore('history', { keyPath: ['folder', 'file.link'] });
    db.createObjectStore('hosts', { keyPath: 'key' });
  },
];

export const FORMAT_VERSION = MIGRATIONS.length;

export function openDatabase(): Promise<Database> {
  return openDB<Schema>('mosey', FORMAT_VERSION, {
    upgrade(db, from, _to, transaction) {
      for (const migrate of MIGRATIONS.slice(from)) migrate(db, transaction);
    },
  });
}
