// What a transfer is given.
import type { Expectation } from '../../core/http/body';
import type { Digest } from '../../core/http/digest';
import type { FileResult } from '../../core/http/file-result';
import type { Hop } from '../../core/http/hop';
import type { Fetch } from '../../core/queue/effects';
import type { Settings } from '../../core/settings';
import type { Staging } from '../staging/staging';

export interface Request {
  url: string;
  headers: Record<string, string>;
  /** `partitioned` adds the cookies that the site set as the top-level page, which fetch leaves out. */
  cookies: 'none' | 'ordinary' | 'partitioned';
  referer?: string;
}

/** The head of a reply, or why there is none. */
export type Head =
  | { is: 'reply'; reply: Hop; body: ReadableStream<Uint8Array<ArrayBuffer>> | null }
  | { is: 'redirect'; hop: Hop; target: string; unsent: boolean }
  | { is: 'error'; code?: string };

export interface Sender {
  /** Calls `leaving` just as the request goes out. */
  send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head>;
}

/** A fetch, with what its link, batch and history add to it. */
export interface Job extends Fetch, Expectation {
  checksum?: Digest;
  /** What this link gave last time, if only a change is wanted. */
  earlier?: FileResult;
  /** Whether a page that names its file is followed to it. */
  follows: boolean;
  readsListings: boolean;
  /** Its extension rules it out, unless it is a folder. */
  onlyIfListing: boolean;
  /** Whether the output records the pages on the way, too. */
  keepsPages: boolean;
}

export interface TransferPorts {
  send(request: Request, signal: AbortSignal): Promise<Head>;
  staging: Staging;
  timeouts(): Pick<Settings, 'headerTimeoutMs' | 'stallTimeoutMs'>;
  heard(reply: Hop): void;
  progressed(bytes: number, total: number | undefined): void;
  /** Settles once the bandwidth cap allows for these bytes. */
  spend(bytes: number, signal: AbortSignal): Promise<void>;
  /** Adds a listing's entries to the batch. False if they do not fit. */
  listed(listing: { url: string; policy?: string }, entries: string[]): Promise<boolean>;
}
