import type { Capture, Hop } from '../http/hop';

export interface Fetch {
  kind: 'fetch';
  id: number;
  /** The address of this hop; none for the link itself. */
  url?: string;
  redirects: Hop[];
  asIs: boolean;
  /** It was under way when the worker ended, so it must not go before that has been stored. */
  isSuspect: boolean;
}

export interface FetchRobots {
  kind: 'fetchRobots';
  /** Negative, unlike a link's. */
  id: number;
  /** A link on the host, which gives the scheme and port. */
  link: number;
  /** Where a redirect led. */
  url?: string;
}

export interface Save {
  kind: 'save';
  id: number;
  capture: Capture;
  /** For a page of a site: when it was found that no more pages are to come. */
  unparkedAt?: number;
}

/** What the queue asks the world to do. */
export type Effect =
  | Fetch
  | FetchRobots
  /** It is an errand's turn. */
  | { kind: 'errand'; id: number }
  /** Tell which of the links that wait at a held host have other addresses. */
  | { kind: 'findMirrors'; id: 0; key: string }
  /** Stop a transfer, keep what it staged, and give no answer for it. */
  | { kind: 'abort'; id: number }
  | Save
  /** Move a body to disk, as it may have to wait longer than the worker lives. */
  | { kind: 'keep'; id: number }
  /** Write what a batch makes as a whole, once the changes so far are stored. */
  | { kind: 'write'; id: number }
  /** Delete a body. `wasSaved`: that must be stored first, or a crash would have it saved again. */
  | { kind: 'discard'; id: number; wasSaved: boolean };
