import type { About } from '../../../link/answer';
import type { Contents } from '../contents';

/** A kind of file that lists others. */
export interface ListKind {
  kind: About['kind'];
  /** Told by the first few kilobytes. */
  matches(start: string, url: string): boolean;
  read(text: string, url: string): Contents | undefined;
}
