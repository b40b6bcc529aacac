// What a transfer is given.
import type { Loaded } from '../../core/copy/part';
import type { Hop } from '../../core/http/hop';
import type { Answer } from '../../core/link/answer';
import type { Validators } from '../../core/link/conditional';
import type { FileResult } from '../../core/link/file-result';
import type { Settings } from '../../core/settings/settings';
import type { Visit } from '../../core/take/visit';
import { Readers } from '../readers';
import type { Staging } from '../staging/staging';

export interface Request {
  url: string;
  headers: Record<string, string>;
  /** `partitioned` adds the cookies that the site set as the top-level page, which fetch leaves out. */
  cookies: 'none' | 'ordinary' | 'partitioned';
  container?: string;
  referer?: string;
  /** What a tab is to have after the address, with its `#`. */
  route?: string;
}

/** The head of a reply, or why there is none. */
export type Head =
  | { is: 'reply'; reply: Hop; body: ReadableStream<Uint8Array<ArrayBuffer>> | null; loaded?: Loaded[] }
  | { is: 'redirect'; hop: Hop; target: string; unsent: boolean }
  | { is: 'error'; code?: string };

export interface Sender {
  /** For one that opens tabs: whether it can keep a tab from all but a page. */
  keepsToPages?: boolean;
  /** Calls `leaving` just as the request goes out. */
  send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head>;
}

/** A request, with what its link, batch and history add to it. */
export interface Job {
  id: number;
  asking: Omit<Visit, 'reply'>;
  request: Request;
  /** What this link gave last time, if only a change is wanted. */
  earlier?: FileResult;
  /** What it is asked with, and its answer if it has not changed. */
  ifSame?: { validators: Validators; answer: Answer };
}

export interface TransferPorts {
  send(request: Request, signal: AbortSignal): Promise<Head>;
  staging: Staging;
  readers: Pick<Readers, 'run'>;
  timeouts(): Pick<Settings, 'headerTimeoutMs' | 'stallTimeoutMs'>;
  heard(reply: Hop): void;
  progressed(bytes: number, total: number | undefined): void;
  /** Settles once the bandwidth cap allows for these bytes. */
  spend(bytes: number, signal: AbortSignal): Promise<void>;
}
