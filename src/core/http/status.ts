import { MAX_HOPS } from '../base/limits';
import { httpUrl } from '../url/address';
import { announcesChallenge, challenged } from './challenge';
import type { Hop } from './hop';
import { quotaWaitMs } from './quota';
import { isPartial } from './resume';
import { retryAfterMs } from './retry-after';
import { faulted, rejected, type Verdict } from './verdict';

/** Not implemented, wrong HTTP version, and two broken TLS set-ups behind a proxy: none mends by itself. */
const LASTING_SERVER_ERRORS = new Set([501, 505, 525, 526]);

/** The verdict on a reply whose head settles it, or undefined if the body is the file. For a 206, see `resume`. */
export function judgeStatus(reply: Hop): Verdict | undefined {
  const { status, url } = reply;
  if (announcesChallenge(reply)) return challenged(reply);
  if (status === 200) return isPartial(reply) ? faulted({ cause: 'cut' }) : undefined;

  const wait = retryAfterMs(reply) ?? quotaWaitMs(reply);
  if (status === 429 || status === 503 || (status === 403 && wait !== undefined)) {
    return { kind: 'refused', status, retryAfterMs: wait };
  }
  if (status === 202 || status === 408) return faulted({ cause: 'status', status });
  if (status >= 500) return (LASTING_SERVER_ERRORS.has(status) ? rejected : faulted)({ cause: 'serverError', status });
  if (status === 404 || status === 410) return rejected({ cause: 'notFound', status });
  if (status === 401) return rejected({ cause: 'signIn', status, url });
  if (status === 403) return rejected({ cause: 'forbidden', status, url });
  return rejected({ cause: 'status', status });
}

/** Only the number of `hopsBefore` ends a chain. A repeated address is no loop: sites do that to set a cookie. */
export function judgeRedirect(hop: Hop, target: string, unsent: boolean, hopsBefore = 0): Verdict {
  if (hopsBefore >= MAX_HOPS) return rejected({ cause: 'tooManyHops', url: hop.url });
  const to = httpUrl(target, hop.url);
  if (!to) return rejected({ cause: 'badRedirect', status: hop.status });
  // A server has no business choosing our password, and fetch would refuse the address.
  to.username = to.password = to.hash = '';
  return { kind: 'redirected', hop: unsent ? { ...hop, unsent } : hop, to: to.href, unsent };
}

/** `code` is the browser's name for the error, such as `ERR_CONNECTION_REFUSED`. */
export function judgeNetworkError(code: string | undefined): Verdict {
  const is = (pattern: RegExp): boolean => pattern.test(code ?? '');
  if (is(/CERT|SSL_(VERSION|PINNED|UNRECOGNIZED)/i)) return rejected({ cause: 'certificate', code });
  if (is(/UNSAFE_REDIRECT|INVALID_REDIRECT|URL_SCHEME/)) return rejected({ cause: 'badRedirect', code });
  if (is(/UNSAFE_PORT|PORT_ACCESS|BLOCKED_BY|HEADERS_MULTIPLE|INVALID_URL/))
    return rejected({ cause: 'browserRefused', code });
  // On a very busy machine, news of the target may only have been late.
  if (is(/WITHOUT_TARGET/)) return faulted({ cause: 'badRedirect' });
  return faulted({ cause: is(/TIMED?_?OUT/) ? 'timeout' : 'network', code });
}
