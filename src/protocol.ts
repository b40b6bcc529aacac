import type { GapPoint } from './core/host/timeline';
import type { Forgetting, Found, LibraryQuery, Shelved, Shelves } from './core/library/query';
import type { Link } from './core/link/link';
import type { LinkStatus } from './core/link/status';
import type { ExportFormat } from './core/lists/export-formats';
import type { Scan } from './core/lists/found';
import type { ListIndex } from './core/lists/list';
import type { BatchOptions } from './core/output/batch-options';
import type { Known } from './core/output/known';
import type { Place } from './core/output/template';
import type { ThrottleEvent } from './core/pace/throttle-event';
import type { Command } from './core/queue/commands';
import type { RuleChange, Settings, SettingsChange } from './core/settings/settings';
import type { Period, Run, Source } from './core/source/source';
import type { Sight } from './core/take/look';
import type { Choices } from './core/take/takes';
import type { LinkFilter, LinkRow } from './core/view/link-rows';
import type { Overview, OverviewQuery } from './core/view/overview';

/** A list as it is handed over and stored. Its addresses stay in the Blob, and are read a chunk at a time. */
export interface PackedList {
  chunks: Blob;
  /** The byte at which each chunk ends. */
  ends: number[];
  index: ListIndex;
}

/** A list as it fits into an order: its chunks and then its index, as text or on the shelf. */
export type Parcel = { ends: number[] } & ({ text: string } | { shelved: string });

export interface SourceRow extends Pick<Source, 'batch' | 'runs' | 'period' | 'isPutAway'> {
  folder: string;
  latest: Run;
  nextAt?: number;
}

export interface Status extends Overview {
  /** Those that are watched, and those of the batches above. */
  sources: SourceRow[];
  /** Batches whose removal can still be undone. */
  removed: { id: number; folder: string }[];
  /** Changes with each throttle event. */
  lastEvent: number;
  storageWorks: boolean;
  /** The browser has thrown away what Mosey had stored. */
  storeLost: boolean;
}

export interface RowsQuery {
  batch: number;
  from: number;
  count: number;
  filter?: LinkFilter;
  search?: string;
}

/** Every message that a page can send to the worker: its name, its request and its reply. */
export interface Protocol {
  /** Which build the worker is of. */
  build: (request: undefined) => string;
  /** Answers with the batch's id once it is stored. */
  start: (request: { list: PackedList; options: BatchOptions }) => number;
  startParcel: (request: { parcel: Parcel; options: BatchOptions }) => number;
  /** Like `start`, but a batch with the same `command` is carried on, or if it has ended, checked again. */
  carryOn: (request: { list: PackedList; options: BatchOptions }) => number;
  command: (request: Command) => void;
  /** Opens the address at which a held host wants the user. */
  openSite: (request: { key: string; atHome?: boolean }) => void;
  /** Deletes the record of a batch that has ended, in a moment; its files stay. */
  remove: (request: { batch: number }) => void;
  undoRemove: (request: { batch: number }) => void;
  /** An address's site, and the repository whose record it is. It makes no request. */
  recognise: (request: { url: string }) => { site: string; service?: string };
  /** Whether a host has no wait or limit that a request beside the queue would break. */
  isAtEase: (request: { host: string }) => boolean;
  /** Reads the source of a batch that has ended again, as a new batch. */
  checkAgain: (request: { batch: number }) => void;
  /** With no period, it stops. */
  watch: (request: { batch: number; period?: Period }) => void;
  /** Checks a source's files in a chosen folder against their checksums. Only an item's newest version may come again. */
  verify: (request: { batch: number }) => {
    good: number;
    wrong: { path: string; isMissing: boolean; mayComeAgain: boolean }[];
  };
  fetchAgain: (request: { batch: number; paths: string[] }) => void;
  exportBackup: (request: undefined) => string;
  /** Answers with how many sources were new. */
  importBackup: (request: { text: string }) => number;
  acceptLoss: (request: undefined) => void;
  retryStorage: (request: undefined) => void;
  /** Applies the changes, if any, and answers with all settings. */
  settings: (request: Partial<Settings>) => Settings;
  rule: (request: RuleChange) => Settings;
  /** Applies a value soon unless its field says more, as the page may close first. With none, it takes the last back. */
  typing: (request: { field: string; change?: SettingsChange }) => void;
  /** Also asks for one `CHANGED` when the answer is out of date. */
  status: (request: OverviewQuery) => Status;
  /** How many of a list's links were saved into a folder before, and when the last of them was. */
  savedBefore: (request: { list: Omit<PackedList, 'index'>; place: Place }) => { count: number; lastAt: number };
  /** `isBehind`: more is still on its way into the library. With `waits`, it answers only once that is in. */
  library: (request: LibraryQuery & { waits?: boolean }) => Found & { isBehind: boolean };
  shelves: (request: undefined) => Shelves;
  versions: (request: { item: number }) => Shelved[];
  text: (request: { id: number }) => string | undefined;
  /** When each address was last saved, or 0. */
  savedAt: (request: { urls: string[] }) => number[];
  forget: (request: Forgetting) => void;
  export: (request: { batch: number; format: ExportFormat; which: 'all' | 'failed' | 'remaining' }) => Blob;
  /** Writes a new pair of receipts into a batch's folder. */
  receipts: (request: { batch: number }) => void;
  /** Starts a batch of those of this one's links that have a status, with other choices. */
  takeAgain: (request: { batch: number; statuses: LinkStatus[]; choices: Choices }) => void;
  /** The folders and hosts outside a crawl's scope that it has most links to, each as the pattern that includes it. */
  outside: (request: { batch: number }) => { pattern: string; count: number }[];
  /** Has a crawl include a pattern, or with none, follow the links of pages that say `nofollow`. */
  widen: (request: { batch: number; pattern?: string }) => void;
  /** Starts a batch of this tab or of its window's. Answers with how many, and the titles of those that are closed to Mosey. */
  archiveTabs: (request: {
    tabId: number;
    /** `selection` is what is selected in this tab, and `selected` are whole tabs. */
    which: 'this' | 'selection' | 'selected' | 'all';
    /** The frame that the selection is in. */
    frameId?: number;
    naming?: Place & Pick<BatchOptions, 'template' | 'destination' | 'saveAs'>;
  }) => { count: number; closed: string[] };
  /** Fetches one link, and saves nothing. */
  look: (request: { link: Link; container?: string }) => Sight;
  /** With no tab, in the one that the window shows. */
  clickMode: (request: { tabId?: number; windowId?: number }) => void;
  /** Has a tab's page keep the links that come and go in it. */
  gather: (request: { tabId: number; on: boolean }) => void;
  /** Newest first. */
  events: (request: { host?: string; count?: number }) => ThrottleEvent[];
  gaps: (request: { key: string }) => readonly GapPoint[];
  rows: (request: RowsQuery) => { total: number; rows: LinkRow[] };
}

/** Those that change something, and that the popup sends. They are plain JSON. */
export type Orderable =
  'startParcel' | 'archiveTabs' | 'clickMode' | 'gather' | 'command' | 'settings' | 'rule' | 'typing';

/** What a page's content script can send, once the user has asked for Mosey in its tab. */
export interface PageProtocol {
  /** `chosen`: the user picked this one link itself. Answers with the new batch, and the address at each position. */
  archive: (request: { scan: Scan; chosen: boolean }) => { batch: number; urls: string[] } | undefined;
  linkStates: (request: { batch: number }) => LinkState[];
  frameLoaded: (request: undefined) => void;
  leaveClickMode: (request: undefined) => void;
}

export type LinkState = 'queued' | 'waiting' | 'saved' | 'failed';

type Both = Protocol & PageProtocol;
export type Name = keyof Both;
export type RequestOf<N extends Name> = Parameters<Both[N]>[0];
export type ReplyOf<N extends Name> = ReturnType<Both[N]>;

export interface Message<N extends Name = Name> {
  name: N;
  request: RequestOf<N>;
}

/** What the worker asks the command, by way of its page: a condition for each file, or one file's bytes. */
export type CommandQuestion = { conditionsOf: Known[] } | { read: string };

/** Tells pages to look again. */
export const CHANGED = 'changed';

export function packList(chunks: string[], index: ListIndex): PackedList {
  const encoder = new TextEncoder();
  const encoded = chunks.map((chunk) => encoder.encode(chunk));
  let end = 0;
  return { chunks: new Blob(encoded), ends: encoded.map(({ length }) => (end += length)), index };
}
