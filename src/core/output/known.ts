/** A file as Mosey wrote it. With no `size`, only its bytes can tell whether it is still the same. */
export interface Known {
  path: string;
  sha256: string;
  size?: number;
  /** The date that the command gives it. While it has that date and its size, it need not be read. */
  modifiedAt?: number;
  /** What lies there, if anything, is someone else's, and is only compared. */
  isForeign?: boolean;
}

/** What has become of such a file. One that was cut to nothing is missing. */
export type Condition = 'same' | 'changed' | 'missing';
