// Folder listings: a server's own index, or any page that links to things below its own path.
import { isLabelledPage } from '../../http/hop';
import type { Link } from '../../link/link';
import { extensionOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import { httpUrl } from '../../url/address';
import { endsInSlash, folderOf, mayBeWanted, partsBelow, partsOf } from '../../url/tree';
import { takes, type PageVisit, type Resolution, type Resolver, type Visit } from '../visit';
import { lentBy } from './holder';
import { standingOf } from './standing';

const SORT_QUERY = /^\?((C|O|N|M|S|D|F|V|sort|order|dir)=\w*[;&]?)+$/;
/** As nginx, Apache and lighttpd write them after a name. */
const DATE_AND_SIZE = /\d[\w-]{9,10}\s+\d\d:\d\d(:\d\d)?\s*\d[\d.]*\w?/;
const LEFT_OUT: Resolution = { is: 'leftOut', why: 'extension' };

/** Reads a folder, in a batch that takes what its links list. */
export const listing: Resolver = {
  needsWhole: (visit, start) => start === undefined && takes(visit.choices, 'listed') && mayBeFolder(visit),
  readHead: (visit) => (isWantedOnlyAsFolder(visit) && !isLabelledPage(visit.reply.headers) ? LEFT_OUT : undefined),
  readPage(visit) {
    if (!takes(visit.choices, 'listed') || visit.fault || (visit.choices.take === 'look' && !isIndex(visit)))
      return undefined;
    return (mayBeFolder(visit) ? readFolder(visit) : undefined) ?? (isWantedOnlyAsFolder(visit) ? LEFT_OUT : undefined);
  },
};

/** In any other batch a listing is saved as a page, and its result offers the folder. */
export const savedListing: Resolver = {
  readPage: (visit) =>
    !visit.choices.take && !visit.fault && (isIndex(visit) || entriesOf(visit).length > 0)
      ? { is: 'finds', as: 'listing', finds: [], keep: true }
      : undefined,
};

function readFolder(visit: PageVisit): Resolution | undefined {
  const { link, reply } = visit;
  const hasLeft = link.root !== undefined && !partsBelow(link.root)(reply.url);
  // Another listing stands in for the folder, but not one that holds the tree itself, nor a site's own page.
  if (hasLeft && (!isIndex(visit) || partsBelow(folderOf(reply.url))(link.url)))
    return endsInSlash(link.url) || endsInSlash(reply.url) ? { is: 'failure', cause: 'outside' } : undefined;

  const entries = entriesOf(visit);
  const finds = linksFor(visit, entries, hasLeft);
  if (isIndex(visit)) return { is: 'finds', as: 'listing', finds, keep: false, about: { kind: 'folder' } };
  if (link.inIndex)
    return endsInSlash(link.url) || endsInSlash(reply.url)
      ? { is: 'finds', as: 'unlisted', finds, keep: true }
      : undefined;
  return entries.length > 0 ? { is: 'finds', as: 'listing', finds, keep: false } : undefined;
}

/** A server's index lists `index.php` as a file, but any other page means the folder by it. */
function mayBeFolder({ link, reply }: Visit): boolean {
  if (link.depth !== undefined) return false;
  if (link.root === undefined || endsInSlash(reply.url) || extensionOf(urlName(link.url)) === '') return true;
  return !link.inIndex && folderOf(link.url) === new URL('.', link.url).href;
}

function isWantedOnlyAsFolder({ link, choices }: Visit): boolean {
  const hasFilter = Boolean(choices.extensions?.length);
  return hasFilter && link.root !== undefined && extensionOf(urlName(link.url)) === '';
}

/** Whether a server made the page: its title is a path, as that of "Index of terms" is not. */
function isIndex({ page, reply }: PageVisit): boolean {
  const path = partsOf(folderOf(reply.url), page.encoding).join('/');
  const [, words, rest = ''] =
    /^\s*(index of|(?:directory listing|listing directory)(?: for| of)?)?\s*(.*)/i.exec(page.title) ?? [];
  if (words) return rest === '' || rest.includes('/');
  return rest.trim() === '/' || (path !== '' && `${rest.trim()}/`.includes(`/${path}/`));
}

/** Those of a page's links that lead below it. Sort and parent links do not. */
function entriesOf(visit: PageVisit): URL[] {
  const folder = folderOf(visit.reply.url);
  const [isServers, below] = [isIndex(visit), partsBelow(folder)];
  return visit.page.anchors.flatMap(({ url: link }) => {
    const url = httpUrl(link);
    if (!url || url.username || !below(url)?.length) return [];
    if (link.includes('#')) url.hash = '';
    // In a server's own index, a folder's query only sorts, and nothing is an action.
    if ((isServers && url.pathname.endsWith('/')) || SORT_QUERY.test(url.search)) url.search = '';
    const isItself = (!isServers || link.includes('?')) && folderOf(url) === folder;
    return isItself ? [] : url;
  });
}

/** Entries are named by their addresses below the root. A folder that has moved is a root under its old name. */
function linksFor(visit: PageVisit, entries: URL[], hasMoved: boolean): Link[] {
  const { link, reply, page, choices } = visit;
  const root = hasMoved || link.root === undefined ? folderOf(reply.url) : link.root;
  const own = link.name?.split('/').filter(Boolean) ?? [];
  const top =
    link.root === undefined
      ? partsOf(root, page.encoding).slice(-1)
      : own.slice(0, own.length - (hasMoved ? 0 : (partsBelow(root)(link.url)?.length ?? 0)));
  const stamps = new Map(
    isIndex(visit)
      ? page.anchors.map(({ url, after }) => [url, DATE_AND_SIZE.exec(after)?.[0].replace(/\s+/g, ' ')])
      : [],
  );
  const shared = {
    root,
    inIndex: isIndex(visit) || undefined,
    ...lentBy(visit, root),
  };
  const below = partsBelow(root, page.encoding);
  const anchors = new Map(page.anchors.map((anchor) => [anchor.url, anchor]));
  return entries
    .filter(({ href }) => mayBeWanted(href, choices.extensions ?? []))
    .map((url) => {
      const parts = [...top, ...(below(url) ?? [])];
      const name = parts.map((part) => part.replace(/[/\\]/g, '_')).join('/') + (endsInSlash(url) ? '/' : '');
      return {
        url: url.href,
        name,
        stamp: stamps.get(url.href),
        ...shared,
        ...lentBy(visit, root, anchors.get(url.href)),
        ...(!shared.inIndex && standingOf(url.href, anchors.get(url.href))),
      };
    });
}
