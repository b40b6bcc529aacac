// What is known of one link. `life.ts` says how it changes.
import type { Failure } from '../http/failure';
import type { Capture, Hop } from '../http/hop';
import type { ThrottleEvent } from '../pace/throttle-event';
import type { FileResult } from './file-result';
import type { LeftOutReason } from './left-out';
import type { SaveTrouble } from './save-trouble';
import type { LinkStatus } from './status';

/** One request of a link. */
export interface Attempt {
  at: number;
  host: string;
  status?: number;
  failure?: Failure;
  /** How long the link had to wait because of it. */
  waitMs?: number;
}

/** The redirects behind a link, and the address that it is to ask next. */
export interface Route {
  redirects: Hop[];
  url: string;
  since: number;
}

/** What a link has used up of the limits that keep it from going on for ever. */
export interface Tries {
  retries: number;
  refusals: number;
  /** Tries that were refused or got no service. */
  setbacks: number;
  /** How often in a row it went back for a fresh redirect: as the last had waited too long, or had run out. */
  stale: number;
  expired: number;
  /** How often in a row the worker ended while it was under way and had got no further. */
  crashes: number;
  /** The furthest byte that any try got to. */
  reached: number;
}

/** The details behind an ended link's status. */
export interface Ending {
  /** For a link in an archive, its path is the one that it wants in there. */
  file?: FileResult;
  /** The place of that archive among its batch's. */
  archive?: number;
  /** Kept for an output that records every hop. */
  capture?: Capture;
  failure?: Failure;
  /** For a duplicate: the link that gives its page. */
  twin?: string;
}

export type ActiveState =
  | { is: 'waiting'; notBefore?: number }
  | { is: 'running' }
  | { is: 'paused' }
  /** Its body may be a notice or a placeholder, which its host's next answer will show. */
  | { is: 'doubted'; capture: Capture; sameAs?: number }
  | { is: 'fetched'; capture: Capture; cancelled?: boolean; unparkedAt?: number }
  /** `cancelled`: the file may be on disk already, so the user's word counts only if the save fails. */
  | { is: 'saving'; capture: Capture; cancelled?: boolean; unparkedAt?: number }
  /** A page whose parts are still to come. */
  | { is: 'gathering'; capture: Capture }
  /** A page of a site that says what another does. The rest of the crawl shows whether it is a page of its own. */
  | { is: 'parked'; capture: Capture }
  | { is: 'held'; capture: Capture; trouble: SaveTrouble };

export type LinkState =
  { is: 'unstarted' } | ActiveState | { is: 'ended'; status: LinkStatus; reason?: LeftOutReason; ending?: Ending };

export interface QueuedLink<State = LinkState> {
  readonly id: number;
  readonly state: State;
  /** The host name of its next or current request. */
  readonly host: string;
  readonly rank: number;
  readonly route?: Route;
  readonly attempts: Attempt[];
  readonly tries: Readonly<Tries>;
  /** It was part of a streak that held its host, and will not count in another. */
  readonly excused?: boolean;
  /** The throttle that its next request is the retry of. */
  readonly throttle?: ThrottleEvent;
  /** The user's "Save anyway". */
  readonly asIs?: boolean;
}

/** One that has started and not ended. Only these take more than ten bytes. */
export type ActiveLink = QueuedLink<ActiveState>;

/** A link that ended without starting has none. */
export interface Result extends Ending {
  id: number;
  attempts: Attempt[];
}

export const NO_TRIES: Tries = { retries: 0, refusals: 0, setbacks: 0, stale: 0, expired: 0, crashes: 0, reached: 0 };
