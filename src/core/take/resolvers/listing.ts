// Folder listings: a server's own index, or any page that links to things below its own path.
import { isInTree, treatmentOf } from '../../link/role';
import { extensionOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import type { Sighting } from '../../page/sighting';
import { httpUrl } from '../../url/address';
import { endsInSlash, folderOf, partsBelow, partsOf } from '../../url/tree';
import type { Find, Resolution, Resolver } from '../resolver';
import type { PageVisit, Visit } from '../visit';

const SORT_QUERY = /^\?((C|O|N|M|S|D|F|V|sort|order|dir)=\w*[;&]?)+$/;
/** As nginx, Apache and lighttpd write them after a name. */
const DATE_AND_SIZE = /\d[\w-]{9,10}\s+\d\d:\d\d(:\d\d)?\s*\d[\d.]*\w?/;

interface Listed {
  url: URL;
  sighting: Sighting;
}

/** Reads a folder's page. */
export const listing: Resolver = {
  needsWhole: (visit, start) => start === undefined && mayBeFolder(visit),
  readPage: (visit) => (!visit.fault && mayBeFolder(visit) ? readFolder(visit) : undefined),
};

/** The same, for a server's own index alone. */
export const index: Resolver = {
  ...listing,
  readPage: (visit) => (isIndex(visit) ? listing.readPage?.(visit) : undefined),
};

/** Has a listing saved as a page, whose result then offers the folder. */
export const savedListing: Resolver = {
  readPage: (visit) =>
    !visit.fault && (isIndex(visit) || entriesOf(visit).length > 0)
      ? { is: 'finds', as: 'listing', finds: [], keep: true }
      : undefined,
};

function readFolder(visit: PageVisit): Resolution | undefined {
  const { link, reply } = visit;
  const hasLeft = isInTree(link) && !partsBelow(link.root)(reply.url);
  // Another listing stands in for the folder, but not one that holds the tree itself, nor a site's own page.
  if (hasLeft && (!isIndex(visit) || partsBelow(folderOf(reply.url))(link.url)))
    return endsInSlash(link.url) || endsInSlash(reply.url) ? { is: 'failure', cause: 'outside' } : undefined;

  const entries = entriesOf(visit);
  const finds = linksFor(visit, entries, hasLeft);
  if (isIndex(visit)) return { is: 'finds', as: 'listing', finds, keep: false, about: { kind: 'folder' } };
  if (isInTree(link) && link.inIndex)
    return endsInSlash(link.url) || endsInSlash(reply.url)
      ? { is: 'finds', as: 'unlisted', finds, keep: true }
      : undefined;
  return entries.length > 0 ? { is: 'finds', as: 'listing', finds, keep: false } : undefined;
}

/** A server's index lists `index.php` as a file, but any other page means the folder by it. */
function mayBeFolder({ link, reply }: Visit): boolean {
  if (!isInTree(link)) return !treatmentOf(link).isCrawled;
  if (endsInSlash(reply.url) || extensionOf(urlName(link.url)) === '') return true;
  return !link.inIndex && folderOf(link.url) === new URL('.', link.url).href;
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
function entriesOf(visit: PageVisit): Listed[] {
  const folder = folderOf(visit.reply.url);
  const [isServers, below] = [isIndex(visit), partsBelow(folder)];
  return visit.page.links.flatMap((sighting) => {
    const link = sighting.url;
    const url = httpUrl(link);
    if (!url || url.username || !below(url)?.length) return [];
    if (link.includes('#')) url.hash = '';
    // In a server's own index, a folder's query only sorts.
    if ((isServers && url.pathname.endsWith('/')) || SORT_QUERY.test(url.search)) url.search = '';
    const isItself = (!isServers || link.includes('?')) && folderOf(url) === folder;
    return isItself ? [] : { url, sighting };
  });
}

/** Entries are named by their addresses below the root. A folder that has moved is a root under its old name. */
function linksFor(visit: PageVisit, entries: Listed[], hasMoved: boolean): Find[] {
  const { link, reply, page } = visit;
  const root = isInTree(link) && !hasMoved ? link.root : folderOf(reply.url);
  const own = link.name?.split('/').filter(Boolean) ?? [];
  const top = isInTree(link)
    ? own.slice(0, own.length - (hasMoved ? 0 : (partsBelow(root)(link.url)?.length ?? 0)))
    : partsOf(root, page.encoding).slice(-1);
  const [below, inIndex] = [partsBelow(root, page.encoding), isIndex(visit) || undefined];
  return entries.map(({ url, sighting }) => {
    const parts = [...top, ...(below(url) ?? [])];
    const name = parts.map((part) => part.replace(/[/\\]/g, '_')).join('/') + (endsInSlash(url) ? '/' : '');
    const stamp = inIndex && DATE_AND_SIZE.exec(sighting.after ?? '')?.[0].replace(/\s+/g, ' ');
    return { link: { role: 'entry', of: 'tree', url: url.href, name, stamp, root, inIndex }, sighting };
  });
}
