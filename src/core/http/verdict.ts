import type { Failure } from './failure';
import type { Capture, Hop } from './hop';

/** What one reply comes to. `unsent`: the host saw no request, as the browser (HSTS) or Mosey answered for it. */
export type Verdict =
  /** `likeness`: what another reply would share with this one, if this one may be a notice or a placeholder. */
  | { kind: 'delivered'; capture: Capture; likeness?: string; unsent?: boolean }
  | { kind: 'redirected'; hop: Hop; to: string; unsent: boolean }
  /** The host says "not now". */
  | { kind: 'refused'; status: number; retryAfterMs?: number; isDisguised?: boolean }
  /** Another try may go better. `reached`: how many bytes of the file a cut or stalled body got to. */
  | { kind: 'faulted'; failure: Failure; reached?: number }
  /** Another try would go the same way. */
  | { kind: 'rejected'; failure: Failure; unsent?: boolean; likeness?: string }
  /** The host wants proof of a person. */
  | { kind: 'challenged'; status: number; url: string; withoutCookies?: string };

export const faulted = (failure: Failure, reached?: number): Verdict => ({ kind: 'faulted', failure, reached });
export const rejected = (failure: Failure): Verdict => ({ kind: 'rejected', failure });
