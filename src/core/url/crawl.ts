// Addresses as a crawl sees them: which are the same page, and which lead nowhere new.
import { holdsPattern } from '../base/wildcard';
import { promiseOf } from '../names/endings';
import { decodeName, urlName } from '../names/stated';
import { folderOf, treeKey } from './tree';

const SESSION = /^(phpsessid|jsessionid|aspsessionid\w*|sid|sess(ion)?_?id|cfid|cftoken|oscsid|zenid|sectok)$/i;
const CAMPAIGN = /^(utm_\w+|fbclid|gclid|mc_[ce]id|highlight)$/i;
/** These show the same page in another order, or a tool beside it. */
const VIEW_KEY =
  /^(sort\w*|order(_?by)?|[CO]|print\w*|oldid|diff|rev|idx|veaction|redlink|replytocom|share|ical|outlook-ical|filter\w*|facet\w*)$/;
const TOOL = /^(do|action)$/;
const TOOL_ACTION =
  /^(edit|history|diff|revisions?|backlinks?|index|recent|media|admin|login|register|profile|search|print|export\w*|raw|info|purge|(un)?watch|subscribe|reply|post|resendpwd)$/i;
const TOOL_PATH =
  /\b(Special|Spezial|Sp%C3%A9cial|Especial):|\/lib\/exe\/(?!fetch)|\/(_export|_detail|wp-admin|wp-json)\/|\/(feed|xmlrpc|wp-login)\.php/;
const DATE_KEY = /^(cal\w*|(tribe-bar-|event_?)date|day|week|month|mo)$/i;
const CALENDAR_PATH = /\/(calendar|kalender|calendrier|calendario|events?\/(day|week|month|list))\//i;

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
export function pageKey(address: string): string {
  const url = new URL(/[?;]/.test(address) ? withoutVisitor(address) : address);
  url.searchParams.sort();
  return treeKey(folderOf(url.href) + url.search).replace(/^https?:\/\/(www\.)?/, '');
}

/** Whether a page lies in a folder or below it. */
export const isWithin = (scope: string, address: string): boolean =>
  `${pageKey(address).split('?', 1).join()}/`.startsWith(pageKey(scope).replace(/\/?$/, '/'));

export function isCalendar(address: string): boolean {
  const { pathname, searchParams } = new URL(address);
  const at = pathname.search(CALENDAR_PATH);
  return (at >= 0 && /\d/.test(pathname.slice(at))) || [...searchParams.keys()].some((key) => DATE_KEY.test(key));
}

/** Whether an address is one of those that a site makes up without end, or that only show its pages in another way. */
export function isTrap(address: string): boolean {
  const url = new URL(address);
  if (promiseOf(urlName(address)) && !url.search) return false;
  const parts = url.pathname.split('/').filter(Boolean);
  const isView = ([key, value]: [string, string]): boolean =>
    VIEW_KEY.test(key) || (TOOL.test(key) && TOOL_ACTION.test(value));
  return (
    [...url.searchParams].some(isView) ||
    TOOL_PATH.test(address) ||
    isCalendar(address) ||
    // A relative link on a page that answers to any path.
    parts.some((part) => parts.filter((other) => other === part).length > 2 && !/^\d+$/.test(part))
  );
}

/** Whether an address holds one of the user's patterns, in which `*` stands for anything. */
export function matchesAny(patterns: readonly string[], address: string): boolean {
  if (patterns.length === 0) return false;
  const text = decodeName(address).toLowerCase();
  return patterns.some((pattern) => holdsPattern(text, pattern.toLowerCase()));
}

/** A wiki's page about a file has that file's name, as in `File:A.jpg`. */
export const isWikiPage = (address: string): boolean => /^[^.]+:/.test(urlName(address));
