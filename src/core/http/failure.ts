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
  | 'internal'
  | 'local'
  | 'pointer'
  | 'quota'
  | 'tooDeep'
  | 'listFull'
  | 'message'
  | 'placeholder'
  | 'samePage'
  | 'noPdf'
  | 'outside'
  | 'tooLarge'
  | 'restricted'
  | 'emptyList'
  | 'notAList'
  | 'notArchived'
  | 'noPicture'
  | 'endless'
  | 'tooSlow'
  | 'maintenance'
  | 'crashes';

export interface Failure {
  cause: Cause;
  status?: number;
  /** The browser's own name for a network error, or the words that came in place of a file. */
  code?: string;
  /** The address at which it went wrong, where the user may want to look. */
  url?: string;
  /** The time that a rate-limiting host named. */
  until?: number;
  /** A host that was asked without its cookies, which may be all that is wrong. */
  withoutCookies?: string;
}

/** What a host answers when it keeps a file from us. */
export const TURNED_AWAY: readonly Cause[] = [
  'signIn',
  'forbidden',
  'page',
  'quota',
  'message',
  'placeholder',
  'empty',
];

/** What is likely to come of asking without cookies. */
export const WANT_OF_COOKIES: readonly Cause[] = [...TURNED_AWAY, 'noPdf', 'tooManyHops'];
