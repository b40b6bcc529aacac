// "Linked files": a site's pages are read for some levels, and only the files that they link to are kept.
import mime from 'mime';
import { DEFAULT_LEVELS } from '../../base/limits';
import { isLabelledPage, mediaType } from '../../http/hop';
import type { Link } from '../../link/link';
import { extensionOf, namesAPage, namesAScript, promiseOf } from '../../names/endings';
import { extensionHinted } from '../../names/hints';
import { dispositionName, urlName } from '../../names/stated';
import type { Anchor } from '../../page/outline';
import { hostOf } from '../../url/address';
import { isTrap, matchesAny, pageKey, withoutVisitor } from '../../url/crawl';
import { siteOf } from '../../url/site';
import { takes, type PageVisit, type Resolver, type Visit } from '../visit';
import { listAsked } from './contents';
import { lentBy } from './holder';
import { otherPages } from './paging';
import { fileBehind } from './site-rules';
import { leftOut, standingOf } from './standing';

const levelsLeft = ({ link, choices }: Visit): number => (choices.levels ?? DEFAULT_LEVELS) - (link.depth ?? 0);
/** A page that a viewer has led to is no list of links. */
const mayRead = (visit: Visit): boolean =>
  takes(visit.choices, 'linked') && levelsLeft(visit) >= 0 && !visit.redirects.some(({ named }) => named === 'file');

/** `toTheFile` are the resolvers that know a viewer's file, which is no level. */
export const linkedFiles = (toTheFile: Resolver[]): Resolver => ({
  needsWhole: (visit, start) => start === undefined && mayRead(visit),
  readPage(visit) {
    if (!mayRead(visit) || visit.fault) return undefined;
    const { page, link } = visit;
    const leads = toTheFile.flatMap((one) => one.readPage?.(visit) ?? []).filter((one) => one.is === 'lead');
    const own = leads.map(({ to, citation }) => ({
      ...citation,
      url: to,
      depth: link.depth ?? 0,
      ...lentBy(visit, to),
    }));
    const others = otherPages(visit);
    const frames = [...page.frames.keys()].filter((url) => hostOf(url) === hostOf(visit.reply.url));
    const framed = frames.map((url) => ({ url, depth: link.depth ?? 0, ...standingOf(url), ...lentBy(visit, url) }));
    const finds = [...own, ...framed, ...others, ...linksIn(visit)];
    return { is: 'finds', finds, keep: false, about: { kind: 'page', title: page.title, hasMore: others.length > 0 } };
  },
});

/** What has not been followed to a file by now is left out, as is a file of another kind. */
export const onlyFiles: Resolver = {
  readHead(visit) {
    const { choices, link, reply } = visit;
    if (isLabelledPage(reply.headers) || listAsked(visit) || (link.depth === undefined && choices.take !== 'look'))
      return undefined;
    const isText = /json|xml|^text\//.test(mediaType(reply.headers)) || /sum|\.(gz|meta4)$/i.test(urlName(reply.url));
    return (choices.take === 'look' ? isText : isWanted(visit)) ? undefined : { is: 'leftOut', why: 'extension' };
  },
  readPage: ({ choices: { take, extensions = [] }, link, fault }) =>
    !fault &&
    (take === 'linked' ||
      take === 'look' ||
      (link.depth !== undefined && extensions.length > 0 && !extensions.includes('html')))
      ? { is: 'leftOut', why: 'notAFile' }
      : undefined,
};

/** By what it turns out to be. One that does not say is kept. */
function isWanted({ choices: { take, extensions = [] }, reply: { url, headers }, link }: Visit): boolean {
  const type = mediaType(headers);
  const names = [dispositionName(headers) ?? '', urlName(url), urlName(link.url)].filter((name) => !namesAScript(name));
  const known = [
    ...names.map(extensionOf),
    ...(/octet-stream|download/.test(type) ? [] : (mime.getAllExtensions(type) ?? [])),
  ].filter(Boolean);
  if (take === 'pictures')
    return known.length === 0 || known.some((one) => /^(image|video)\//.test(mime.getType(one) ?? ''));
  return extensions.length === 0 || known.length === 0 || known.some((one) => extensions.includes(one));
}

function linksIn(visit: PageVisit): Link[] {
  const { page, link, reply, choices } = visit;
  const { extensions = [], leaveOut = [], ignoreRobots } = choices;
  const site = siteOf(hostOf(reply.url));
  const kindOf = ({ url, text, hints, attributes }: Anchor): string | undefined =>
    extensionHinted(url, { ...attributes, text: text.trim(), icon: `${hints} ${attributes.class ?? ''}` });
  const seen = page.anchors.map((anchor) => ({ anchor, url: withoutVisitor(anchor.url), kind: kindOf(anchor) }));
  const usable = seen.filter((one) => pageKey(one.url) !== pageKey(reply.url));
  const isFile = ({ anchor, url, kind }: (typeof seen)[number]): boolean =>
    kind !== undefined || 'download' in anchor.attributes || fileBehind(url) !== undefined;
  // Only an address itself is sure enough to rule a file out unasked.
  const files = usable.filter(
    (one) =>
      isFile(one) && (extensions.length === 0 || !promiseOf(urlName(one.url)) || extensions.includes(one.kind ?? '')),
  );

  const mayFollow = ignoreRobots === true || !/\b(nofollow|none)\b/i.test(page.metas.get('robots') ?? '');
  // Past the last level, a link is still asked for if it may turn out to be a file.
  const mayServe = (url: string): boolean =>
    (levelsLeft(visit) > 0 && choices.take !== 'look') ||
    (!namesAPage(urlName(url)) &&
      /\d/.test(url.slice(url.indexOf('/', 8))) &&
      !url.endsWith('/') &&
      choices.take !== 'look');
  const pages = usable.filter(
    (one) => !isFile(one) && mayFollow && siteOf(hostOf(one.url)) === site && mayServe(one.url),
  );
  const hasContent = usable.some(({ anchor }) => !anchor.inMenu);
  const depth = (link.depth ?? 0) + 1;
  return [
    ...files,
    ...pages.filter(
      ({ anchor }) => !(hasContent && anchor.inMenu) && (ignoreRobots === true || !/nofollow/i.test(anchor.rel)),
    ),
  ].map((one) => {
    const { anchor, url } = one;
    const ruledOut = matchesAny(leaveOut, url) ? 'pattern' : !isFile(one) && isTrap(url) ? 'trap' : undefined;
    const standing = { ...(ruledOut && leftOut(ruledOut)), ...standingOf(anchor.url, anchor) };
    return {
      url,
      depth,
      ...standing,
      text: anchor.text.replace(/\s+/g, ' ').trim() || undefined,
      ...lentBy(visit, url, anchor),
    };
  });
}
