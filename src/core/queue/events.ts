import type { BatchData, Comparison, Written } from '../batch/record';
import type { Cause } from '../http/failure';
import type { Capture } from '../http/hop';
import type { Announcement } from '../http/quota';
import type { Admitted, Answer } from '../link/answer';
import type { CopyResult, FileResult, SavedFile } from '../link/file-result';
import type { PartLink } from '../link/link';
import type { SaveTrouble } from '../link/save-trouble';
import type { Result } from '../link/state';
import type { Settings } from '../settings/settings';
import type { Difference } from '../source/compare';
import type { Command } from './commands';

export type RobotsAnswer =
  | { kind: 'read'; crawlDelayMs?: number }
  /** It could not be read, which leaves the last rules standing. */
  | { kind: 'failed' }
  | { kind: 'redirected'; to: string }
  | { kind: 'refused'; status: number; retryAfterMs?: number };

export type Unsaved =
  | { kind: 'trouble'; trouble: SaveTrouble }
  /** The destination was not asked, because the intent could not be stored. */
  | { kind: 'untried' };

interface Done {
  file: SavedFile;
  copy?: CopyResult;
  /** From the file that its link gave before. */
  difference?: Difference;
  isUnread?: boolean;
  /** What has been written of a site's shared files, beside this one. */
  sharedBytes?: number;
}

export type SaveOutcome =
  | ({ kind: 'saved' } & Done)
  /** Another batch has just saved the same into its folder. */
  | { kind: 'unchanged'; file: FileResult }
  /** It is safe in staging, for an archive or a page to take. */
  | ({ kind: 'kept' } & Done)
  /** A page needs these parts first. `lost` are the ids of those among them whose bodies have gone. */
  | { kind: 'wants'; parts: PartLink[]; lost: number[] }
  /** A page of a site must wait for the others, or is the one that its `twin` gives. */
  | { kind: 'parked' }
  | { kind: 'duplicate'; twin: string }
  | { kind: 'failed'; cause: Cause }
  /** The body did not outlive the worker. */
  | { kind: 'lost' }
  | Unsaved;

export type WriteOutcome =
  | { kind: 'written'; written: Written }
  /**
   * Nothing is written yet: a check has got to its next stage. `stale` pages are to be copied again, and those that have
   * changed `alike` are one piece of news.
   */
  | { kind: 'compared'; comparison: Comparison; finds: Admitted[]; stale: number[]; alike: number[] }
  /** Nothing else is written yet: the links of these pages have been put right. */
  | { kind: 'relinked'; results: Result[] }
  /** These links' bodies have gone from staging. */
  | { kind: 'lost'; positions: number[] }
  | Unsaved;

/** Everything that can happen to the queue. */
export type QueueEvent =
  /** Only time has passed. */
  | { kind: 'time' }
  /** A batch is new, or an old one is wanted again. The bodies of its first links may be `given`, and staged. */
  | { kind: 'batch'; batch: BatchData; given?: Capture[] }
  /** A batch that has ended is being deleted. */
  | { kind: 'removed'; batch: number }
  | { kind: 'settings'; settings: Settings }
  | { kind: 'command'; command: Command }
  /** A request has really left, which may be a moment after it was asked for. */
  | { kind: 'sent'; id: number }
  /** The head of a reply has come, with any quota that it announces. Its body may take hours yet. */
  | { kind: 'heard'; id: number; announcement?: Announcement }
  | { kind: 'robots'; id: number; answer: RobotsAnswer }
  | { kind: 'answer'; id: number; answer: Answer }
  /** A request that belongs to no batch wants a turn at a host; it has had it, or wants it no more. */
  | { kind: 'errand'; id: number; host: string }
  | { kind: 'errandEnded'; id: number; answer?: Answer }
  /** The user has opened a page of this host. */
  | { kind: 'browsed'; host: string }
  /** A link of a held host has another address. */
  | { kind: 'mirror'; id: number; from: string; to: string }
  | { kind: 'saveEnded'; id: number; outcome: SaveOutcome }
  | { kind: 'writeEnded'; id: number; outcome: WriteOutcome }
  /** Mosey itself went wrong over this link. */
  | { kind: 'bug'; id: number; error: string }
  /** Whether what must be stored can be. While it cannot, nothing starts. */
  | { kind: 'storage'; works: boolean }
  | { kind: 'connection'; seemsOnline: boolean; accessWithheld?: boolean };
