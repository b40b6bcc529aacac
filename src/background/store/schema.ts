import { openDB, unwrap, type DBSchema, type IDBPDatabase } from 'idb';
import type { ClockState } from '../../core/base/time';
import type { Mention } from '../../core/copy/mentions';
import type { Hop } from '../../core/http/hop';
import type { Directions } from '../../core/http/robots';
import type { Noted } from '../../core/library/entry';
import type { Version } from '../../core/link/file-result';
import type { ListIndex } from '../../core/lists/list';
import type { Claim } from '../../core/names/claims';
import type { ThrottleEvent } from '../../core/pace/throttle-event';
import type { HistoryEntry } from '../../core/queue/changes';
import type { Settings } from '../../core/settings/settings';
import type { Reading } from '../../core/source/reading';
import type { Source } from '../../core/source/source';
import type { Chunks } from './chunks';
import { MIGRATIONS } from './migrations';
import type { StoredBatch, StoredHost, StoredLink, StoredQueue, StoredResult, StoredStatuses } from './records';

/** Written before the browser is asked to save, so that its record can be found again after a crash. */
export interface Intent {
  id: number;
  key: string;
  url: string;
  path: string;
  /** The path inside its folder that it asked for. */
  wanted?: string;
  sha256: string;
}

/** How much of a body is safely in staging. */
export interface Checkpoint {
  id: number;
  size: number;
  blocks: number;
  /** What is needed to go on with it; none once it is whole. */
  resume?: { reply: Hop; hashState: Uint8Array };
}

/**
 * A list is its first segment and one more for each reply that added to it. `id` is that of its first link, and `keys` are
 * what its batch knows found links by.
 */
export type Segment = Chunks & { id: number; index: ListIndex; keys?: Float64Array };

/** A file of a site's copy. `place` is its batch's folder, or stands for its archive. */
export interface SiteFile {
  place: string;
  path: string;
  sha256: string;
  size: number;
  /** What lay at its path before, and where that is now. */
  older?: Version[];
  /** For a page: its link, and those of its addresses that its site's copy knows, each as it is written and as it was; and the shared files that it uses. */
  page?: { link: string; open: [written: Mention, own: Mention][]; uses?: string[] };
}

export interface Singles {
  queue: StoredQueue;
  clock: ClockState;
  /** Ids are never used twice. */
  lastBatch: number;
  settings: Partial<Settings>;
  /** Batches that are to be deleted unless the user undoes it. */
  removed: number[];
}

export interface Schema extends DBSchema {
  singles: { key: keyof Singles; value: Singles[keyof Singles] };
  batches: { key: number; value: StoredBatch };
  lists: { key: number; value: Segment };
  statuses: { key: number; value: StoredStatuses };
  links: { key: number; value: StoredLink };
  results: { key: number; value: StoredResult };
  hosts: { key: string; value: StoredHost };
  events: { key: number; value: ThrottleEvent };
  intents: { key: number; value: Intent };
  claims: { key: string; value: Claim };
  /** By host name. */
  robots: { key: string; value: Directions };
  /** By folder and link. */
  history: { key: [string, string]; value: HistoryEntry; indexes: Record<'identity' | 'sha256', [string, string]> };
  sources: { key: number; value: Source };
  /** By source, as JSON. */
  members: { key: number; value: string };
  /** By source and link. */
  readings: { key: [number, string]; value: Reading };
  /** On their way into the library. */
  unlisted: { key: number; value: Noted[] };
  texts: { key: string; value: string };
  siteFiles: { key: [string, string]; value: SiteFile };
  siteBytes: { key: [string, string]; value: Uint8Array<ArrayBuffer> };
  bodies: { key: number[]; value: Uint8Array<ArrayBuffer>[] };
  checkpoints: { key: number; value: Checkpoint };
}

export type Database = IDBPDatabase<Schema>;

export const FORMAT_VERSION = MIGRATIONS.length;

export function openDatabase(): Promise<Database> {
  return openDB<Schema>('mosey', FORMAT_VERSION, {
    upgrade(_db, from, _to, transaction) {
      const migrateAll = async (): Promise<void> => {
        for (const migrate of MIGRATIONS.slice(from)) await migrate(unwrap(transaction));
      };
      // The store then stays in its old format, whole.
      migrateAll().catch((error: unknown) => {
        console.error(error);
        transaction.abort();
      });
    },
  });
}
