import type { Verdict } from '../http/verdict';
import type { Trace } from '../page/trace';
import type { Validators } from './conditional';
import type { FileResult } from './file-result';
import type { LeftOutReason } from './left-out';
import type { Link } from './link';
import type { SaveTrouble } from './save-trouble';

/** What a reply that lists links is. `service` names a repository, and `hasMore` says that it has further pages. */
export interface About {
  kind: 'record' | 'feed' | 'sitemap' | 'bucket' | 'book' | 'files' | 'folder' | 'gallery' | 'page';
  service?: string;
  title?: string;
  hasMore?: boolean;
}

/** A link that joins a batch. With `startsAs`, it is not asked for unless the user wants it after all. */
export interface Admitted {
  link: Link;
  /** What its batch knows it by. */
  key: number;
  startsAs?: 'leftOut' | 'beyond' | 'restricted' | 'gone' | 'unchanged';
  reason?: LeftOutReason;
}

/** What came of one request, for its link. */
export type Answer = (
  | Verdict
  /** It gave no file, and that is in order. */
  | {
      kind: 'passed';
      as: 'listing' | 'read' | 'leftOut' | 'gone' | 'goneBefore' | 'duplicate' | 'changed';
      reason?: LeftOutReason;
      /** For a duplicate: the link that gives its page. */
      twin?: string;
      status: number;
      about?: About;
      unsent?: boolean;
    }
  /** The file that was saved before is still the right one. */
  | { kind: 'unchanged'; status: number; file: FileResult; unsent?: boolean }
  /** The staged start of the file did not fit the reply and was dropped. */
  | { kind: 'unresumed' }
  /** Mosey could not store the body, which is no fault of the link or the host. With `trouble`, only its own destination failed. */
  | { kind: 'unstored'; trouble?: SaveTrouble }
) & {
  finds?: Admitted[];
  /** Of a page that a crawl has read. */
  trace?: Trace;
  /** Of a page or list that was read for its links. */
  validators?: Validators;
  /** Another link of its batch that gave the same. */
  sameAs?: number;
  /** Where the link goes on if this gives it no file. */
  mirror?: { from: string; to: string };
};

export const leftOutFor = (reason: LeftOutReason, status: number): Answer => ({
  kind: 'passed',
  as: 'leftOut',
  reason,
  status,
});
