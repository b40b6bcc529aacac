import type { Content, Entry } from './entry';

/** What an archive may say of itself. */
export interface Imprint {
  fileName: string;
  software: string;
  at: number;
  uuid: () => string;
  /** Puts one stream aside on disk, for an archive that holds another. */
  hold: (chunks: AsyncIterable<Uint8Array>) => Promise<{ content: Content; sha256: string }>;
}

export type FormatName = 'zip' | 'warc' | 'wacz';

/** A way to save a whole batch as one file. */
export interface Format {
  name: FormatName;
  /** Its name for people, which is not translated. The catalogue says what it is for, under `saveAsHint_`. */
  label: string;
  ending: string;
  /**
   * `files`: each body lies under a path, with the receipts among them. `replies`: each lies under its address, with
   * every hop on the way to it, and the receipts go beside the archive.
   */
  holds: 'files' | 'replies';
}

export type Writer = (entries: AsyncIterable<Entry>, about: Imprint) => AsyncIterable<Uint8Array>;
