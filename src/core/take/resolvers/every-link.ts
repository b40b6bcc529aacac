import { depthOf } from '../../link/role';
import { extensionOf, promiseOf } from '../../names/endings';
import { extensionHinted } from '../../names/hints';
import { decodeName, urlName } from '../../names/stated';
import type { Sighting } from '../../page/sighting';
import { withoutFragment } from '../../url/address';
import { isWithin, pageKey, withoutVisitor } from '../../url/crawl';
import { placeIn, routeOf } from '../../url/route';
import { isSameSite } from '../../url/site';
import { folderOf } from '../../url/tree';
import { hintOf, namesADeed } from '../hints';
import type { Find, Resolver } from '../resolver';
import type { PageVisit } from '../visit';
import { otherPages } from './paging';
import { sitemapsOf } from './sitemaps';

/** Reports all that a page links to, frames, plays or sends its reader on to, and has the page saved. */
export const everyLink: Resolver = {
  needsWhole: (_, start) => start === undefined,
  readPage(visit) {
    const { page, link, fault, reply } = visit;
    if (fault) return undefined;
    const [scope, depth] = [(link.role === 'crawled' && link.scope) || scopeOf(visit), depthOf(link)];
    const place = { role: 'crawled', scope, depth: depth + 1 } as const;
    const refresh: Sighting[] = page.refresh ? [{ url: page.refresh, kind: 'link', text: '' }] : [];
    const linked = distinct(asPages([...page.links, ...refresh], visit)).map((sighting): Find => {
      const url = withoutVisitor(sighting.url) + routeOf(sighting.url);
      return { link: { ...place, url }, sighting, is: seemsAFile(url, sighting, scope) ? 'file' : 'page' };
    });
    const held = page.sightings.filter(
      ({ kind, url }) => kind === 'media' || (/frame|document/.test(kind) && isSameSite(url, reply.url)),
    );
    const shown = held.map((sighting): Find => ({
      link: { ...place, url: withoutVisitor(sighting.url), depth, excursion: {} },
      sighting,
      is: 'shown',
    }));
    const paged = otherPages(visit).flatMap(({ link: { url }, sighting }): Find[] =>
      isWithin(scope, url) ? [] : [{ link: { ...place, url, excursion: { title: page.title } }, sighting, is: 'step' }],
    );
    const finds = [...(link.role === undefined ? sitemapsOf(visit, scope) : []), ...shown, ...paged, ...linked];
    return { is: 'finds', finds, keep: true };
  },
};

/** Only a drawn page shows what its routes lead to. If one of them names a heading here, others like it are places too. */
function asPages(sightings: Sighting[], { reply, page }: PageVisit): Sighting[] {
  const own = pageKey(placeIn(reply.url)?.page ?? reply.url);
  const isHere = (place: ReturnType<typeof placeIn>): boolean =>
    place !== undefined && pageKey(place.page) === own && page.anchors.has(decodeName(place.id));
  const hasPlaces = reply.drawn && sightings.some(({ url }) => isHere(placeIn(url)));
  const pageAt = (url: string): string =>
    reply.drawn ? (hasPlaces && placeIn(url)?.page) || url : withoutFragment(url);
  return sightings.map((one) => (/#[!/]/.test(one.url) ? { ...one, url: pageAt(one.url) } : one));
}

/** Outside the scope more signs count, as nothing else would bring it in. A page that comes instead is left out. */
function seemsAFile(url: string, sighting: Sighting, scope: string): boolean {
  if (promiseOf(urlName(url)) && !url.includes('?')) return true;
  return (
    !isWithin(scope, url) &&
    !hintOf(url) &&
    !namesADeed(url) &&
    (extensionHinted(url, sighting) ?? sighting.download) !== undefined
  );
}

/** A link to a place inside a page is named for that place, so its words say nothing of an action. */
function distinct(sightings: Sighting[]): Sighting[] {
  const seen = new Map<string, Sighting>();
  for (const one of sightings) {
    const { url, rel, policy, hasMethod } = one;
    const text = /#./.test(url) ? '' : one.text;
    const key = [withoutFragment(url) + routeOf(url), text, rel, policy, hasMethod].join('\n');
    if (!seen.has(key)) seen.set(key, { ...one, text });
  }
  return [...seen.values()];
}

/** `/docs` is a folder if it links to something below itself. */
function scopeOf({ reply: { url }, page }: PageVisit): string {
  const own = folderOf(url);
  const isFolder =
    extensionOf(urlName(url)) === '' && page.links.some((one) => one.url.startsWith(own) && one.url !== own);
  return isFolder ? own : new URL('.', url).href;
}
