import { httpUrl } from '../../url/address';
import { isIncluded, isWithin, withoutVisitor } from '../../url/crawl';
import { isSameSite } from '../../url/site';
import type { Find, Resolver } from '../resolver';
import type { Visit } from '../visit';
import { sitemap } from './lists/xml-lists';

/** For one folder of a site, a larger index is not worth its requests. */
const MOST_FOR_A_FOLDER = 20;

function findsFor(urls: string[], scope: string): Find[] {
  const own = urls.filter((url) => isSameSite(url, scope));
  const isWorthAll = own.length <= MOST_FOR_A_FOLDER || new URL(scope).pathname === '/';
  return own
    .filter((url) => isWorthAll || isWithin(scope, url))
    .map((url) => ({ link: { role: 'sitemap', url, scope }, is: 'step' }));
}

/** Where a crawl looks for pages that nothing links to. Those are at no level, so a crawl with levels wants none. */
export function sitemapsOf({ sitemaps: named = [], choices }: Visit, scope: string): Find[] {
  const guessed = [
    new URL('sitemap.xml', scope).href,
    ...(named.length > 0 ? [] : [new URL('/sitemap.xml', scope).href]),
  ];
  const isRootNamed = named.length > 0 && new URL(scope).pathname === '/';
  return choices.levels === undefined ? findsFor([...named, ...(isRootNamed ? [] : guessed)], scope) : [];
}

const isSitemap = ({ link }: Visit): boolean => link.role === 'sitemap';

/** Reports those pages of a crawl's sitemap that are in its scope. No page has linked to the others, so they are not counted. */
export const sitemaps: Resolver = {
  needsWhole: (visit, start) => start !== undefined && isSitemap(visit),
  readPage: (visit) => (isSitemap(visit) ? { is: 'failure', cause: 'notAList' } : undefined),
  readText({ link, text, reply, choices }) {
    if (link.role !== 'sitemap') return undefined;
    const { scope } = link;
    const { items = [], more = [] } = sitemap.read(text, reply.url) ?? {};
    const absolute = (address: string | null | undefined): string[] =>
      [httpUrl(address ?? '', reply.url)?.href ?? []].flat();
    const pages = items.flatMap(({ url: address, stamp = '' }) =>
      absolute(address)
        .filter((url) => isWithin(scope, url) || isIncluded(choices.alsoInclude ?? [], url, scope))
        .map((url): Find => ({
          link: {
            role: 'crawled',
            url: withoutVisitor(url),
            scope,
            depth: 1,
            modifiedAt: Date.parse(stamp) || undefined,
          },
          is: 'page',
        })),
    );
    return { is: 'finds', finds: [...pages, ...findsFor(more.flatMap(absolute), scope)], keep: false };
  },
};
