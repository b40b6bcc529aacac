import type { SavedFile } from '../../core/link/file-result';
import type { SaveTrouble } from '../../core/link/save-trouble';
import type { Condition, Known } from '../../core/output/known';
import type { Bytes } from '../staging/staging';

export interface SaveJob {
  id: number;
  /** Stands for the contents: an earlier save under the same id and key is as good as a new one. */
  key: string;
  folder: string;
  /** Inside the folder. */
  path: string;
  /** Whether the user may be asked where to put this one file. */
  mayAsk?: boolean;
  /** Mosey wrote what is at this path, and this takes its place. */
  replaces?: boolean;
  /** Undefined if the bytes are lost. */
  read: () => Promise<{ bytes: Bytes; sha256: string } | undefined>;
}

export type Saved =
  { kind: 'saved'; file: SavedFile; sha256: string } | { kind: 'trouble'; trouble: SaveTrouble } | { kind: 'lost' };

/** Puts bytes at a path. After a crash it is given the same job again, and says whether it had done it. */
export interface Destination {
  save(job: SaveJob, signal: AbortSignal): Promise<Saved>;
  /** For one that Mosey can see: what has become of a file. One that was cut to nothing is missing. */
  conditionOf?(file: Known): Promise<Condition>;
  /** For one that Mosey can read: the file at a path, if there is one. */
  open?(path: string): Promise<Blob | undefined>;
  /** Whether any file's newest version takes its plain name. A site's pages always do, where that is safe. */
  keepsPlainNames?: boolean;
  /** For one on another drive: where a batch's large bodies are staged. */
  stagingFor?(folder: string): Promise<FileSystemDirectoryHandle>;
  /** The link has ended. Whatever its save left unfinished is undone. */
  forget(id: number): Promise<void>;
}

/** A destination cannot be used until the user acts. This holds its batches, and nothing else. */
export class DestinationError extends Error {
  constructor(readonly trouble: SaveTrouble) {
    super(trouble);
  }
}
