// What a batch is made of, apart from the object that runs it.
import type { Frozen } from '../base/readonly';
import type { Cause } from '../http/failure';
import type { ListIndex } from '../lists/list';
import type { BatchOptions, ReceiptPair } from '../output/batch-options';
import type { Known } from '../output/known';
import type { Phase } from './life';
import type { Keys } from './seen';
import { LinkTable, type Counts, type StatusChunk } from './table';

/** What a batch wrote as a whole at one time. */
export interface Written {
  archive?: Known;
  /** It holds whole addresses that were signed, or replies to requests that went with cookies. */
  isPrivate?: boolean;
  receipts?: ReceiptPair;
  /** The path of the page by which a site's copy is opened. */
  contents?: string;
}

/**
 * How far a check has got with what only its end can tell. It asks after the pictures of unchanged pages, copies those
 * again whose pictures have changed, and then is done.
 */
export interface Comparison {
  stage: 'pictures' | 'recopying' | 'done';
  /** Why it has no result. */
  trouble?: Cause;
  /** How many of the source's items it could not check. */
  missed?: number;
  /** Whether its sitemap's dates proved true, if they were put to the test. */
  datesHeld?: boolean;
}

export interface BatchRecord {
  id: number;
  createdAt: number;
  options: BatchOptions;
  phase: Phase;
  /** Whether any link has ended since it last began to write. */
  hasNews: boolean;
  /** The user cancelled it, and has not retried any of it since. */
  cancelled: boolean;
  bytes: number;
  /** The size of the links that wait at a bound, as far as it is known. */
  bytesBeyond?: number;
  comparison?: Comparison;
  written: Written[];
  /** The user chose to wait out every penalty given up to this time, however long. */
  patientAt?: number;
  /** Hosts whose sites the user has let its links use the cookies of. */
  trustedHosts: string[];
  /** Hosts that gave a link no file while it went without their cookies. */
  wantCookies: string[];
  /** The positions of links that the user has let go on to a local address. */
  mayGoLocal: number[];
}

/** What is known of a batch without opening it. */
export interface BatchSummary {
  record: Frozen<BatchRecord>;
  counts: Counts;
}

/** All that a batch is opened from. */
export interface BatchData {
  record: BatchRecord;
  /** One for each segment of its list. */
  indexes: ListIndex[];
  statuses: StatusChunk[];
  seen: Keys[];
}

/** Links that a batch has found, as the next segment of its list. */
export interface FoundSegment extends Keys {
  batch: number;
  chunks: string[];
  index: ListIndex;
}

/** `savedBefore` are the positions of links that are not to be asked for at all. */
export function newBatch(
  id: number,
  options: BatchOptions,
  list: Pick<BatchData, 'indexes' | 'seen'>,
  now: number,
  savedBefore: number[] = [],
): BatchData {
  const table = new LinkTable(id, savedBefore.length > 0 ? list.indexes : [], []);
  for (const position of savedBefore) table.setStatus(table.original(position), 'savedBefore');
  const record: BatchRecord = {
    id,
    createdAt: now,
    options,
    phase: { is: 'fetching' },
    hasNews: false,
    cancelled: false,
    bytes: 0,
    written: [],
    trustedHosts: [],
    wantCookies: [],
    mayGoLocal: [],
  };
  return { record, ...list, statuses: table.takeChanges() };
}

/** Whether a batch is unfinished, or finished lately enough to count in its hosts' rows. Others open on demand. */
export const isRecent = (phase: Phase, now: number, forgetAfterMs: number): boolean =>
  phase.is !== 'ended' || now - phase.at < forgetAfterMs;

/** The receipts that a batch's next pair takes the place of. */
export const lastReceipts = ({ written, options }: Frozen<BatchRecord>): ReceiptPair | undefined =>
  written.findLast(({ receipts }) => receipts)?.receipts ?? options.again?.receipts;
