import type { Frozen } from '../base/readonly';
import type { BatchData, BatchSummary, FoundSegment } from '../batch/record';
import type { StatusChunk } from '../batch/table';
import type { HostChanges } from '../host/hosts';
import type { OutageRecord } from '../host/outage';
import type { HostRecord } from '../host/record';
import type { FileResult } from '../link/file-result';
import type { ActiveLink, Result } from '../link/state';
import type { Bucket } from '../schedule/bucket';

export interface QueueRecord {
  bucket: Bucket;
  outage: OutageRecord;
  /** Numbers hops, and links sent to the front, in the order they came. */
  arrivals: number;
  isAllPaused?: boolean;
}

/** What a queue wakes up with. */
export interface Memory {
  queue: QueueRecord | undefined;
  hosts: HostRecord[];
  batches: BatchData[];
  links: ActiveLink[];
  /** How many bytes of each link's body are staged. */
  staged: Map<number, number>;
}

/** The last file that a link gave in a folder. */
export interface HistoryEntry {
  folder: string;
  file: FileResult;
  /** For one that has just been written: what the library needs to know of it besides. It is not stored here. */
  news?: { destination?: string; isMinor?: boolean };
}

export interface BatchChanges {
  batches: BatchSummary[];
  statuses: (StatusChunk & { batch: number })[];
  found: FoundSegment[];
}

export interface LinkChanges {
  /** Each ends the active link of its id. One in `links` with the same id was retried since. */
  results: Result[];
  links: ActiveLink[];
  history: HistoryEntry[];
}

/** What has changed since it was last asked. It must be stored all or nothing. */
export interface Changes extends HostChanges, BatchChanges, LinkChanges {
  queue: Frozen<QueueRecord>;
}
