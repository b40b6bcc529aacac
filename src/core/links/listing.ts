// Folder listings: any page that links to things below its own path.
import { extensionOf } from '../names/endings';
import { decodeName, urlName } from '../names/stated';
import { DEFAULT_POLICY } from '../trust/referer';
import { httpUrl } from './address';
import type { Link } from './link';

const SORT_QUERY = /^\?((C|O|N|M|S|D|F|V|sort|order|dir)=\w*[;&]?)+$/;

const decodedParts = (pathname: string): string[] => pathname.split('/').filter(Boolean).map(decodeName);

const endsInSlash = (url: string): boolean => new URL(url).pathname.endsWith('/');

/** The folder that a page stands for, with its slash. */
export function folderOf(pageUrl: string): string {
  const { origin, pathname } = new URL(pageUrl);
  return origin + pathname.replace(/\/((index|default)\.([sx]?html?|php|aspx?|jsp|cgi))?$/i, '') + '/';
}

/** The same for two addresses of one thing, however they are escaped, and with or without a trailing slash. */
export function treeKey(address: string): string {
  const { origin, pathname, search } = new URL(address);
  return `${origin}/${decodedParts(pathname).join('/')}${search}`;
}

/** The path of an address below a folder, in decoded parts. Undefined if it is not below. */
function partsBelow(folder: URL, url: URL): string[] | undefined {
  const [above, parts] = [decodedParts(folder.pathname), decodedParts(url.pathname)];
  const isBelow =
    url.origin === folder.origin && parts.length > above.length && above.every((part, nth) => part === parts[nth]);
  return isBelow ? parts.slice(above.length) : undefined;
}

/** Those of a page's links that lead below it. Sort and parent links do not. In a server's own index, a folder's query only sorts. */
export function entriesOf(pageUrl: string, links: string[], isIndex: boolean): string[] {
  const folder = new URL(folderOf(pageUrl));
  return links.flatMap((link) => {
    const url = httpUrl(link);
    if (!url || !partsBelow(folder, url) || url.username || folderOf(link) === folder.href) return [];
    url.hash = '';
    if ((isIndex && url.pathname.endsWith('/')) || SORT_QUERY.test(url.search)) url.search = '';
    return url.href;
  });
}

/** How many folders deep a found link lies. */
export function levelOf({ url, root }: Link): number {
  const parts = root === undefined ? [] : (partsBelow(new URL(root), new URL(url)) ?? []);
  return parts.length - (endsInSlash(url) ? 0 : 1);
}

export const readExtensions = (typed: string): string[] => typed.toLowerCase().match(/[a-z\d]+(?=[\s,;]|$)/g) ?? [];

/** An address with no extension may be a folder that lacks its slash. */
export function mayBeWanted(url: string, extensions: string[]): boolean {
  const extension = extensionOf(urlName(url));
  return extensions.length === 0 || extension === '' || extensions.includes(extension);
}

/**
 * The links for a listing's entries, named by their addresses under the folder where the tree began.
 * `hadCookies`: a listing that was read without cookies cannot lend any.
 */
export function treeLinks(
  parent: Link,
  listing: { url: string; policy?: string; hadCookies: boolean },
  entries: string[],
): Link[] {
  const root = new URL(parent.root ?? folderOf(listing.url));
  const top = decodedParts(root.pathname).slice(-1);
  const page = {
    url: listing.url,
    title: '',
    policy: listing.policy ?? DEFAULT_POLICY,
    sandboxed: !listing.hadCookies || undefined,
  };
  const authorization = new URL(parent.url).origin === root.origin ? parent.authorization : undefined;
  return entries.flatMap((url) => {
    const parts = partsBelow(root, new URL(url));
    const name =
      parts && [...top, ...parts].map((part) => part.replace(/[/\\]/g, '_')).join('/') + (endsInSlash(url) ? '/' : '');
    return name ? { url, name, root: root.href, page, authorization } : [];
  });
}
