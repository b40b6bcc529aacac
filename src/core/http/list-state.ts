import type { Citation } from '../page/citation';

/** What the later pieces of a list must know of the earlier ones. */
export interface ListState {
  /** The name of the reader for its replies. With none, they are told by their contents. */
  reader?: string;
  /** The address at which the list began. */
  start: string;
  /** Where its files go, inside the batch's folder. */
  folder?: string;
  citation?: Citation;
  /** The file that its page named, for a list that turns out to name none. */
  otherwise?: string;
  /** What it has given so far. */
  pages?: number;
  files?: number;
  bytes?: number;
}
