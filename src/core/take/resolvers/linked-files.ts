import { depthOf } from '../../link/role';
import { fileBehind } from '../../lists/site-rules';
import { extensionHinted } from '../../names/hints';
import { hostOf } from '../../url/address';
import { pageKey, withoutVisitor } from '../../url/crawl';
import type { Find, Resolver } from '../resolver';
import { boundOf } from '../takes';
import type { Visit } from '../visit';
import { otherPages } from './paging';
import { leadsOf } from './to-the-file';

/** A page that a viewer has led to is no list of links. */
const mayRead = ({ link, choices, take, redirects, isInsisted }: Visit): boolean =>
  (isInsisted === true || depthOf(link) <= boundOf(choices, 'levels', take)) &&
  !redirects.some(({ named }) => named === 'file');

/** Reports a page's links, each as a file or as a page that may lead to some. The page itself is not saved. */
export const linkedFiles: Resolver = {
  needsWhole: (visit, start) => start === undefined && mayRead(visit),
  readPage(visit) {
    if (!mayRead(visit) || visit.fault) return undefined;
    const { page, link, reply } = visit;
    const depth = depthOf(link);
    const own = leadsOf(visit).flatMap((one): Find[] =>
      one.is === 'lead' ? [{ link: { ...one.citation, role: 'crawled', url: one.to, depth }, is: 'step' }] : [],
    );
    const framed = page.frames
      .filter(({ url }) => hostOf(url) === hostOf(reply.url))
      .map((sighting): Find => ({ link: { role: 'crawled', url: sighting.url, depth }, sighting, is: 'step' }));
    const others = otherPages(visit);
    const linked = page.links.map((sighting): Find => {
      const url = withoutVisitor(sighting.url);
      const isFile = (extensionHinted(url, sighting) ?? sighting.download ?? fileBehind(url)) !== undefined;
      return {
        link: { role: 'crawled', url, depth: depth + 1, text: sighting.text || undefined },
        sighting,
        is: isFile ? 'file' : 'page',
      };
    });
    const ownKey = pageKey(reply.url);
    const below = ['file', 'page'].flatMap((kind) =>
      linked.filter((one) => one.is === kind && pageKey(one.link.url) !== ownKey),
    );
    return {
      is: 'finds',
      finds: [...own, ...framed, ...others, ...below],
      keep: false,
      about: { kind: 'page', title: page.title, hasMore: others.length > 0 },
    };
  },
};
