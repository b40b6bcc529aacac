import { getDomain } from 'tldts';
import { hostOf } from './address';

/** The name that someone has registered. Hosts under a public suffix, such as github.io, are sites of their own. */
export const siteOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;

/** The same for the numbered hosts of one site, such as img1 and img27. */
export function familyOf(host: string): string {
  const site = siteOf(host);
  return host.slice(0, -site.length).replace(/\d+/g, '#') + site;
}

export const isSameSite = (url: string, other: string): boolean => siteOf(hostOf(url)) === siteOf(hostOf(other));
