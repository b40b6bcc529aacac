import { depthOf } from '../../link/role';
import { extensionOf, promiseOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import type { Sighting } from '../../page/sighting';
import { withoutFragment } from '../../url/address';
import { withoutVisitor } from '../../url/crawl';
import { folderOf } from '../../url/tree';
import type { Find, Resolver } from '../resolver';
import type { PageVisit } from '../visit';

/** Reports all that a page links to, frames or sends its reader on to, and has the page saved. */
export const everyLink: Resolver = {
  needsWhole: (_, start) => start === undefined,
  readPage(visit) {
    const { page, link, fault } = visit;
    if (fault) return undefined;
    const place = {
      role: 'crawled',
      scope: (link.role === 'crawled' && link.scope) || scopeOf(visit),
      depth: depthOf(link) + 1,
    } as const;
    const refresh: Sighting[] = page.refresh ? [{ url: page.refresh, kind: 'link', text: '' }] : [];
    const finds = distinct([...page.links, ...refresh, ...page.frames]).map((sighting): Find => {
      const url = withoutVisitor(sighting.url);
      return { link: { ...place, url }, sighting, is: promiseOf(urlName(url)) && !url.includes('?') ? 'file' : 'page' };
    });
    return { is: 'finds', finds, keep: true };
  },
};

/** A link to a place inside a page is named for that place, so its words say nothing of an action. */
function distinct(sightings: Sighting[]): Sighting[] {
  const seen = new Map<string, Sighting>();
  for (const one of sightings) {
    const { url, rel, policy, hasMethod } = one;
    const text = /#./.test(url) ? '' : one.text;
    const key = [withoutFragment(url), text, rel, policy, hasMethod].join('\n');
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
