// "Whole site": each page gives the pages and files that it links to below the start page's folder.
import { isLabelledPage } from '../../http/hop';
import type { Link } from '../../link/link';
import { extensionOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import { isTrap, isWithin, matchesAny, withoutVisitor } from '../../url/crawl';
import { folderOf } from '../../url/tree';
import type { PageVisit, Resolver } from '../visit';
import { lentBy } from './holder';
import { leftOut, standingOf } from './standing';

export const site: Resolver = {
  needsWhole: ({ choices }, start) => start === undefined && choices.take === 'site',
  // A redirect has led out of the site. A file may well lie on another host.
  readHead: ({ choices, link: { scope }, reply }) =>
    choices.take === 'site' && scope && isLabelledPage(reply.headers) && !isWithin(scope, reply.url)
      ? { is: 'leftOut', why: 'outside' }
      : undefined,
  readPage: (visit) =>
    visit.choices.take === 'site' && !visit.fault ? { is: 'finds', finds: linksIn(visit), keep: true } : undefined,
};

function linksIn(visit: PageVisit): Link[] {
  const { page, link, reply, choices } = visit;
  const says = `${page.metas.get('robots')} ${reply.headers['x-robots-tag']}`;
  if (/\b(nofollow|none)\b/i.test(says) && !choices.ignoreRobots) return [];
  const { scope = scopeOf(visit), depth = 0 } = link;
  const followed = page.anchors.filter(({ rel }) => choices.ignoreRobots || !/\bnofollow\b/i.test(rel));
  const named = [page.refresh ?? [], ...page.frames.keys()].flat().map((url) => ({ url, anchor: undefined }));
  return [...followed.map((anchor) => ({ url: anchor.url, anchor })), ...named].flatMap(({ url: address, anchor }) => {
    if (!isWithin(scope, address)) return [];
    const url = withoutVisitor(address);
    const suspect = standingOf(address, anchor);
    const ruledOut = matchesAny(choices.leaveOut ?? [], url) ? 'pattern' : isTrap(url) ? 'trap' : undefined;
    const startsAs = depth >= (choices.levels ?? Infinity) ? 'beyond' : undefined;
    return {
      url,
      scope,
      depth: depth + 1,
      startsAs,
      ...(ruledOut && leftOut(ruledOut)),
      ...suspect,
      ...lentBy(visit, url, anchor),
    };
  });
}

/** `/docs` is a folder if it links to something below itself. */
function scopeOf({ reply: { url }, page }: PageVisit): string {
  const own = folderOf(url);
  const isFolder =
    extensionOf(urlName(url)) === '' && page.anchors.some((one) => one.url.startsWith(own) && one.url !== own);
  return isFolder ? own : new URL('.', url).href;
}
