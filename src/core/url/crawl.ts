// Addresses as a crawl sees them: which are the same page, and which lie in its scope.
import { LRUCache } from 'lru-cache';
import { holdsPattern } from '../base/wildcard';
import { decodeName, urlName } from '../names/stated';
import { hostOf } from './address';
import { routeOf } from './route';
import { isSameSite } from './site';
import { endsInSlash, folderOf, partsOf, treeKey } from './tree';

const SESSION = /^(phpsessid|jsessionid|aspsessionid\w*|sid|sess(ion)?_?id|cfid|cftoken|oscsid|zenid|sectok)$/i;
const CAMPAIGN = /^(utm_\w+|fbclid|gclid|mc_[ce]id|highlight)$/i;
/** An address without its fragment, and without what only tells one visitor from another. */
export function withoutVisitor(address: string): string {
  const url = new URL(address);
  url.hash = '';
  url.pathname = url.pathname.replace(/;(jsessionid|sid)=[^/]*/i, '');
  const isVisitors = (pair: string): boolean => {
    const [key = '', value = ''] = pair.split('=');
    return CAMPAIGN.test(key) || (SESSION.test(key) && value.length >= 16);
  };
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !isVisitors(pair))
    .join('&');
  return url.href;
}

/** The same for all addresses of one page: either scheme, with or without `www` or `index.html`, its query in any order. */
export const pageKey = (address: string): string => keys.memo(address);

/** Most links are on many pages. */
const keys = new LRUCache<string, string>({ max: 5000, memoMethod: keyFor });

function keyFor(address: string): string {
  const url = new URL(/[?;]/.test(address) ? withoutVisitor(address) : address);
  if (url.search) url.searchParams.sort();
  return treeKey(folderOf(url) + url.search).replace(/^https?:\/\/(www\.)?/, '') + routeOf(address);
}

/** Whether a page lies in a folder or below it. */
export const isWithin = (scope: string, address: string): boolean =>
  `${pageKey(address).split(/[?#]/, 1).join()}/`.startsWith(pageKey(scope).replace(/\/?$/, '/'));

/** Whether an address holds one of the user's patterns, in which `*` stands for anything. */
export function matchesAny(patterns: readonly string[], address: string): boolean {
  if (patterns.length === 0) return false;
  const text = decodeName(address).toLowerCase();
  return patterns.some((pattern) => holdsPattern(text, pattern.toLowerCase()));
}

/** Whether the user's "Also include" takes an address in. A pattern reaches another site only by beginning with its host. */
export function isIncluded(patterns: readonly string[], address: string, scope: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/^(https?:\/\/)?(www\.)?/, '');
  const namesItsHost = (pattern: string): boolean => bare(pattern).split(/[/:]/, 1).join() === bare(hostOf(address));
  const usable = patterns.length === 0 || isSameSite(address, scope) ? patterns : patterns.filter(namesItsHost);
  return matchesAny(usable, address);
}

/** The pattern that includes an address outside a scope, with its neighbours: its host, or the first folder that differs. */
export function patternAround(address: string, scope: string): string {
  const [url, own] = [new URL(address), new URL(scope)];
  if (url.host !== own.host) return `${url.host}/`;
  const [parts, above] = [partsOf(url), partsOf(own)];
  const shared = parts.slice(0, 1 + parts.findIndex((part, nth) => part !== above[nth]) || parts.length);
  return `${[url.host, ...shared].join('/')}${shared.length < parts.length || endsInSlash(url) ? '/' : ''}`.replace(
    /\/\/$/,
    '/',
  );
}

/** A wiki's page about a file has that file's name, as in `File:A.jpg`. */
export const isWikiPage = (address: string): boolean => /^[^.]+:/.test(urlName(address));
