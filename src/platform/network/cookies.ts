import browser, { type Cookies } from 'webextension-polyfill';
import { hostOf } from '../../core/url/address';
import { siteOf } from '../../core/url/site';

/** The browsers spell a partition's key differently, so all are read. */
const cookiesFor = (url: string, storeId?: string): Promise<Cookies.Cookie[]> =>
  browser.cookies.getAll({ url, storeId, partitionKey: {} });

export const hasCookies = async (url: string, container?: string): Promise<boolean> =>
  (await cookiesFor(url, container)).length > 0;

/**
 * A Cookie header with the cookies that a site set in its own partition, such as clearance cookies. A rule replaces
 * the header that the browser would send, so the ordinary ones are in it too.
 */
export async function allCookies(url: string, container?: string): Promise<string> {
  const site = siteOf(hostOf(url));
  return (await cookiesFor(url, container))
    .filter(
      ({ partitionKey: key }) =>
        !key?.topLevelSite || (siteOf(hostOf(key.topLevelSite)) === site && !key.hasCrossSiteAncestor),
    )
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    .join('; ');
}
