// The worker's fetch ignores CORS and SameSite, so a page must never borrow that power. These are the rules.
import type { Hop } from '../http/hop';
import { isSignInAddress } from '../http/sign-in';
import { hostOf, isLocal } from '../url/address';
import { siteOf } from '../url/site';
import { refererFor } from './referer';
import type { Requester } from './requester';

/** What the user has allowed for a batch or link beyond the defaults. */
export interface Grants {
  trustedHosts: readonly string[];
  mayGoLocal: boolean;
}

export interface Permit {
  cookies: boolean;
  referer?: string;
  authorization?: string;
}

/** What may go with a request for `url`, which `link` reached by these redirects. Undefined if it may not be sent. */
export function permitFor(link: Requester, redirects: Hop[], url: string, grants: Grants): Permit | undefined {
  const steerer = redirects.at(-1)?.url ?? (link.approved ? undefined : link.page?.url);
  if (steerer !== undefined && isLocal(hostOf(url)) && !isLocal(hostOf(steerer)) && !grants.mayGoLocal)
    return undefined;
  return {
    cookies: getsCookies(link, redirects, url, grants),
    referer: refererFor(link, redirects, url),
    authorization: passwordFor(link, url),
  };
}

/** A password in a link is for its own origin alone. */
export const passwordFor = ({ url: own, authorization }: Requester, url: string): string | undefined =>
  authorization && new URL(url).origin === new URL(own).origin ? authorization : undefined;

/** Of the hosts on the way to `url` that were asked without their cookies, the one most likely to have wanted them. */
export function askedWithoutCookies(
  link: Requester,
  redirects: Hop[],
  url: string,
  grants: Grants,
): string | undefined {
  const bare = [...redirects.map((hop) => hop.url), url].filter(
    (one, nth) => !getsCookies(link, redirects.slice(0, nth), one, grants),
  );
  // A sign-in page is only where the host that wanted them sent us.
  const wanting = bare.findLast((one) => !isSignInAddress(new URL(one))) ?? bare.at(-1);
  return wanting && hostOf(wanting);
}

/** Every page that had a say in the way there must be of the address's own site. */
function getsCookies({ page }: Requester, redirects: Hop[], url: string, { trustedHosts }: Grants): boolean {
  const holders = [...(page ? [page] : []), ...redirects.filter(({ named }) => named)];
  if (holders.length === 0) return true;
  const site = siteOf(hostOf(url));
  return (
    trustedHosts.some((host) => siteOf(host) === site) ||
    (!page?.sandboxed && holders.every((holder) => siteOf(hostOf(holder.url)) === site))
  );
}
