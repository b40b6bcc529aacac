import type { FileResult } from '../link/file-result';
import type { Reason } from '../link/left-out';
import type { Link } from '../link/link';
import type { SaveTrouble } from '../link/save-trouble';
import type { Failure } from './failure';
import type { Capture, Hop } from './hop';

/** What a reply that lists links is. `service` names a repository, and `hasMore` says that it has further pages. */
export interface About {
  kind: 'record' | 'feed' | 'sitemap' | 'bucket' | 'book' | 'files' | 'folder' | 'gallery' | 'page';
  service?: string;
  title?: string;
  hasMore?: boolean;
}

/** What came of one request. `unsent`: the host saw none, as the browser (HSTS) or Mosey answered for it.
 * `finds` are links that join the batch. */
export type Answer = Verdict & {
  /** Where the link goes on if this gives it no file. */
  mirror?: { from: string; to: string };
};

type Verdict =
  /**
   * `sameAs`: another link of its batch that gave the same. `likeness`: what another reply would share with this one,
   * if this one may be a notice or a placeholder.
   */
  | { kind: 'delivered'; capture: Capture; sameAs?: number; likeness?: string; finds?: Link[]; unsent?: boolean }
  /** It gave no file, and that is in order. */
  | {
      kind: 'passed';
      as: 'listing' | 'read' | 'leftOut' | 'gone';
      why?: Reason;
      status: number;
      finds?: Link[];
      about?: About;
      unsent?: boolean;
    }
  /** The file that was saved before is still the right one. */
  | { kind: 'unchanged'; status: number; file: FileResult; unsent?: boolean }
  | { kind: 'redirected'; hop: Hop; to: string; unsent: boolean }
  /** The host says "not now". */
  | { kind: 'refused'; status: number; retryAfterMs?: number; isDisguised?: boolean }
  /** Another try may go better. `reached`: how many bytes of the file a cut or stalled body got to. */
  | { kind: 'faulted'; failure: Failure; reached?: number }
  /** Another try would go the same way. */
  | { kind: 'rejected'; failure: Failure; unsent?: boolean; likeness?: string }
  /** The host wants proof of a person. */
  | { kind: 'challenged'; status: number; url: string; withoutCookies?: string }
  /** The staged start of the file did not fit the reply and was dropped. */
  | { kind: 'unresumed' }
  /** Mosey could not store the body, which is no fault of the link or the host. With `trouble`, only its own destination failed. */
  | { kind: 'unstored'; trouble?: SaveTrouble };

export const faulted = (failure: Failure, reached?: number): Answer => ({ kind: 'faulted', failure, reached });
export const rejected = (failure: Failure): Answer => ({ kind: 'rejected', failure });
