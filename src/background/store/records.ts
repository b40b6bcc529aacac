// The queue's records as they are stored. These types are the format: a change here is a migration, while a change in
// the core only changes the functions below. Values such as a hop, a failure or a pace are stored as the core has them.
import type { Frozen } from '../../core/base/readonly';
import type { BatchRecord, BatchSummary, Comparison, Written } from '../../core/batch/record';
import type { Counts } from '../../core/batch/table';
import type { OutageRecord } from '../../core/host/outage';
import type { Group, Hold, HostRecord, Streak, Trying } from '../../core/host/record';
import type { GapPoint, Tempo } from '../../core/host/timeline';
import type { Failure } from '../../core/http/failure';
import type { Capture } from '../../core/http/hop';
import type { FileResult } from '../../core/link/file-result';
import type { SaveTrouble } from '../../core/link/save-trouble';
import type { ActiveLink, Attempt, Result, Route, Tries } from '../../core/link/state';
import type { BatchOptions } from '../../core/output/batch-options';
import type { Disguises } from '../../core/pace/disguise';
import type { Health } from '../../core/pace/health';
import type { Pace } from '../../core/pace/pace';
import type { Quotas } from '../../core/pace/quotas';
import type { ThrottleEvent } from '../../core/pace/throttle-event';
import type { QueueRecord } from '../../core/queue/changes';
import type { Bucket } from '../../core/schedule/bucket';

export interface StoredQueue {
  bucket: Bucket;
  outage: OutageRecord;
  arrivals: number;
  isAllPaused?: boolean;
}

export interface StoredBatch {
  id: number;
  createdAt: number;
  options: BatchOptions;
  phase:
    | { is: 'fetching' | 'paused' }
    | { is: 'held'; trouble: SaveTrouble }
    | { is: 'writing'; after: 'fetching' | 'paused' }
    | { is: 'writingHeld'; trouble: SaveTrouble; after: 'fetching' | 'paused' }
    | { is: 'ended'; at: number };
  hasNews: boolean;
  cancelled: boolean;
  bytes: number;
  bytesBeyond?: number;
  comparison?: Comparison;
  written: Written[];
  patientAt?: number;
  trustedHosts: string[];
  wantCookies: string[];
  mayGoLocal: number[];
  /** So that it can be shown without being opened. */
  counts: Counts;
}

/** Two bytes for each link from `id` on. */
export interface StoredStatuses {
  id: number;
  codes: Uint16Array;
}

export interface StoredLink {
  id: number;
  state:
    | { is: 'waiting'; notBefore?: number }
    | { is: 'running' }
    | { is: 'paused' }
    | { is: 'doubted'; capture: Capture; sameAs?: number }
    | { is: 'fetched'; capture: Capture; cancelled?: boolean; unparkedAt?: number }
    | { is: 'saving'; capture: Capture; cancelled?: boolean; unparkedAt?: number }
    | { is: 'gathering'; capture: Capture }
    | { is: 'parked'; capture: Capture }
    | { is: 'held'; capture: Capture; trouble: SaveTrouble };
  host: string;
  rank: number;
  route?: Route;
  attempts: Attempt[];
  tries: Tries;
  excused?: boolean;
  throttle?: ThrottleEvent;
  asIs?: boolean;
}

export interface StoredResult {
  id: number;
  attempts: Attempt[];
  file?: FileResult;
  archive?: number;
  capture?: Capture;
  failure?: Failure;
  twin?: string;
}

export interface StoredHost {
  key: string;
  pace: Pace;
  health: Health;
  quotas: Quotas;
  paused: boolean;
  hold?: Hold;
  cleared?: boolean;
  group?: Group;
  streak?: Streak;
  trying?: Trying;
  falseAlarms?: number;
  disguises?: Disguises;
  acceptedLikeness?: string;
  fileShape?: string;
  ledTo?: { place: string; host: string; times: number };
  robots: Record<string, { readAt: number; crawlDelayMs?: number } | undefined>;
  lastActiveAt: number;
  lastFileAt?: number;
  meanRequestMs?: number;
  tempo: Tempo;
  gapLog: GapPoint[];
}

/** Carries a record over as it is. It compiles only while both types have the same fields, optional ones too. */
const same =
  <From extends To, To>(..._proof: [keyof From, keyof To] extends [keyof To, keyof From] ? [] : [mismatch: never]) =>
  (record: From): To =>
    record;

export const stored = {
  queue: same<Frozen<QueueRecord>, Frozen<StoredQueue>>(),
  host: same<Frozen<HostRecord>, Frozen<StoredHost>>(),
  link: same<ActiveLink, StoredLink>(),
  result: same<Result, StoredResult>(),
  batch: ({ record, counts }: BatchSummary): Frozen<StoredBatch> => ({ ...record, counts }),
};

export const restored = {
  queue: same<StoredQueue, QueueRecord>(),
  host: same<StoredHost, HostRecord>(),
  link: same<StoredLink, ActiveLink>(),
  result: same<StoredResult, Result>(),
  batch: ({ counts, ...record }: StoredBatch): BatchSummary & { record: BatchRecord } => ({ record, counts }),
};
