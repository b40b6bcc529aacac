/** Why a link did not give its file. The panel groups failures by cause. */
export type Cause =
  | 'notFound'
  | 'forbidden'
  | 'status'
  | 'serverError'
  | 'refused'
  | 'rateLimited'
  | 'network'
  | 'timeout'
  | 'cut'
  | 'digest'
  | 'empty'
  | 'page'
  | 'signIn'
  | 'tooManyHops'
  | 'badRedirect'
  | 'certificate'
  | 'browserRefused'
  | 'skipped'
  | 'challenge'
  | 'disallowed'
  | 'internal';

export interface Failure {
  cause: Cause;
  status?: number;
  /** The browser's own name for a network error. */
  code?: string;
  /** The address at which it went wrong, where the user may want to look. */
  url?: string;
  /** The time that a rate-limiting host named. */
  until?: number;
}
