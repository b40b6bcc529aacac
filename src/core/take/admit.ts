// The one gate. Resolvers report what they see, and this says of each link: take it, take it without the user's
// credentials, or leave it out for a reason. It is asked again as more becomes known: of each request, and of its reply.
import mime from 'mime';
import { MAX_LEVELS } from '../base/limits';
import type { Failure } from '../http/failure';
import { isLabelledPage, mediaType } from '../http/hop';
import { isAllowed, type RobotsRule } from '../http/robots';
import type { Verdict } from '../http/verdict';
import type { Admitted, Answer } from '../link/answer';
import { OF_ONE_SIGHTING, type LeftOutReason } from '../link/left-out';
import type { Crawled, Link } from '../link/link';
import { depthOf, isInTree, levelOf, treatmentOf } from '../link/role';
import { extensionOf, namesAPage, namesAScript, promiseOf } from '../names/endings';
import { nameOfPath } from '../names/paths';
import { dispositionName, urlName } from '../names/stated';
import { Page } from '../page/page';
import type { SourcePage } from '../page/source-page';
import { suspicionOf, type Suspicion } from '../trust/actions';
import { passwordFor, permitFor, type Grants, type Permit } from '../trust/request';
import { isIncluded, isWithin, matchesAny, pageKey } from '../url/crawl';
import { isSameSite } from '../url/site';
import { hintOf, namesSignIn } from './hints';
import { holderOf } from './holder';
import { keyOf } from './key';
import type { Find } from './resolver';
import { boundOf, type Choices } from './takes';
import { listAsked, type Asking, type PageVisit, type Visit } from './visit';

type Finder = Visit & { page?: Page };
type Rule = (find: Find, from: Finder) => LeftOutReason | false | undefined;

/** A form with less text than this around it is all that its page is. */
const BARE_LETTERS = 300;

/** The first that objects gives the reason. */
const RULES: Rule[] = [
  ({ link }, { choices }) => choices.unticked?.includes(link.url) && 'unticked',
  ({ link, is }, from) => is !== 'step' && is !== 'shown' && !isInScope(link, is, from) && 'outside',
  ({ link }, { choices }) => matchesAny(choices.leaveOut ?? [], link.url) && 'pattern',
  (find, { choices }) => isOfOtherKind(find, choices) && 'extension',
  // A crawl for files passes through pages. It goes by their content, and reads no further than it was told.
  ({ link, is }, from) =>
    is === 'page' && from.take.keeps !== 'all' && isPastLevels(link, from) && !mayServeFile(link.url, from) && 'depth',
  ({ is, sighting }, { take, page }) =>
    is === 'page' && take.keeps !== 'all' && sighting?.inMenu && page?.hasContent && 'menu',
  (find, from) => heedsNofollow(find, from) && /\bnofollow\b/i.test(find.sighting?.rel ?? '') && 'nofollow',
  (find, from) => heedsNofollow(find, from) && from.page?.isNofollow && !from.choices.followAll && 'nofollowPage',
];

const heedsNofollow = ({ is, link }: Find, { take, choices }: Finder): boolean =>
  !choices.ignoreRobots && (is === 'page' || (take.keeps === 'all' && link.role === 'crawled' && is !== 'shown'));

/** Of one page's sightings of one thing, words of an action count first, and then a link that can be taken. */
function weightOf({ link, reason }: Admitted): number {
  if (reason === 'action') return 3;
  return OF_ONE_SIGHTING.includes(reason) ? 0 : link.isDoubtful ? 2 : 1;
}

export function admit(finds: Find[], from: Finder): Admitted[] {
  const holder = holderOf(from);
  const admitted = new Map<number, Admitted>();
  for (const find of finds) {
    const one = admitOne(find, from, holder);
    const other = admitted.get(one.key);
    if (!other || weightOf(one) > weightOf(other)) admitted.set(one.key, one);
  }
  const all = [...admitted.values()];
  // Likely views and tools come last, so that the page which they show is known by then.
  const likely = new Set(all.filter(({ link }) => link.role === 'crawled' && hintOf(link.url)));
  return [...all.filter((one) => !likely.has(one)), ...likely];
}

function admitOne(find: Find, from: Finder, holder: SourcePage): Admitted {
  const { link: seen, sighting, isMuch } = find;
  const suspicion = isVouchedFor(seen) ? undefined : suspicionOfFind(find);
  const link: Link = {
    ...seen,
    page: sighting?.policy ? { ...holder, policy: sighting.policy } : holder,
    authorization: passwordFor(from.link, seen.url),
    isDoubtful: suspicion === 'doubtful' || undefined,
    ...(seen.role === 'crawled' &&
      from.page?.isNoindex &&
      !sighting?.rel?.includes('nofollow') && { isAmongUnindexed: true }),
  };
  const key = keyOf(link, from.take);
  let reason: LeftOutReason | false | undefined = suspicion === 'action' ? suspicion : sighting?.hasMethod && 'method';
  for (const rule of RULES) reason ||= rule(find, from);
  if (reason) return { link, key, startsAs: 'leftOut', reason };
  if ('isRestricted' in link && link.isRestricted) return { link, key, startsAs: 'restricted' };
  const waits = isMuch === true || (from.take.keeps === 'all' && isPastLevels(link, from));
  return { link, key, startsAs: waits ? 'beyond' : undefined };
}

/** A server's own index, a record and an API name only files and folders, whatever they are called. */
const isVouchedFor = (link: Link): boolean =>
  link.role === 'piece' ||
  link.role === 'sitemap' ||
  (link.role === 'entry' && (link.of === 'tree' ? link.inIndex === true : !link.mayBePage));

/** By its address as the page has it, since a token may have been taken out of the link's. */
const suspicionOfFind = ({ link, sighting, is }: Find): Suspicion | undefined =>
  suspicionOf(sighting?.url ?? link.url, { text: sighting?.text }) ??
  (namesSignIn(link.url) || (is === 'page' && hintOf(link.url)?.isTool) ? 'doubtful' : undefined);

const isPastLevels = (link: Link, { choices, take }: Asking): boolean =>
  depthOf(link) > boundOf(choices, 'levels', take);

/** Past the last level, a link is still asked for if it may turn out to be a file. */
const mayServeFile = (url: string, { take }: Asking): boolean =>
  take.keeps === 'files' &&
  !namesAPage(urlName(url)) &&
  /\d/.test(url.slice(url.indexOf('/', 8))) &&
  !url.endsWith('/');

function isInScope(link: Link, is: Find['is'], { take, reply, choices }: Visit): boolean {
  if (link.role !== 'crawled') return true;
  if (take.scope === 'site') return is !== 'page' || isSameSite(link.url, reply.url);
  return isInFolder(link, link.url, choices) || (is === 'file' && isSameSite(link.url, reply.url));
}

const isInFolder = ({ scope }: Crawled, url: string, { alsoInclude = [] }: Choices): boolean =>
  scope === undefined || isWithin(scope, url) || isIncluded(alsoInclude, url, scope);

/** Only a name is sure enough to rule a file out unasked. One with no extension may be anything, a folder too. */
export function isOfOtherKind({ link }: Find, { extensions = [] }: Choices): boolean {
  if (extensions.length === 0 || link.role === 'piece') return false;
  const stated = link.role === 'entry' ? nameOfPath(link.name ?? '') : '';
  const name = stated || urlName(link.url);
  const isTelling = link.role === 'entry' ? extensionOf(name) !== '' : promiseOf(name) !== undefined;
  return isTelling && !extensions.includes(extensionOf(name));
}

export interface Circumstances {
  grants: Grants;
  robots: RobotsRule[];
  /** The user wants robots.txt heeded for their own links too. */
  skipDisallowed: boolean;
}

/** What may go with the request for `url`, or the answer that takes its place. */
export function admitRequest(
  asking: Asking,
  url: string,
  { grants, robots, skipDisallowed }: Circumstances,
): (Permit & { isDoubtful: boolean }) | Answer {
  const { link, take, choices, redirects } = asking;
  const refuse = (failure: Failure): Answer => ({ kind: 'rejected', failure, unsent: true });
  const leaveOut = (reason: LeftOutReason): Answer => ({
    kind: 'passed',
    as: 'leftOut',
    reason,
    status: 0,
    unsent: true,
  });
  const permit = permitFor(link, redirects, url, grants);
  if (!permit) return refuse({ cause: 'local', url });
  const suspicion = suspicionOnTheWay(asking, url);
  if (suspicion === 'action') return leaveOut(suspicion);
  if (isInTree(link) && levelOf(link) > MAX_LEVELS) return refuse({ cause: 'tooDeep' });

  const { isCrawled, isOwn } = treatmentOf(link);
  const isInCrawl = (isCrawled && !listAsked(asking)?.reader) || (!isOwn && take.findsBy !== undefined);
  const heedsRobots = isInCrawl ? !choices.ignoreRobots : skipDisallowed;
  if (heedsRobots && !asking.asIs && !isAllowed(robots, url))
    // A site that keeps crawlers from its tools keeps nothing from its reader.
    return link.role === 'crawled' && !asking.isInsisted && hintOf(url)
      ? leaveOut('trap')
      : refuse({ cause: 'disallowed' });
  return suspicion ? { cookies: false, referer: permit.referer, isDoubtful: true } : { ...permit, isDoubtful: false };
}

/** A link that the user gave is followed as their browser would. Of any other, doubt lasts to the last hop. */
function suspicionOnTheWay({ link, redirects, isInsisted }: Asking, url: string): Suspicion | undefined {
  if (!link.page || isInsisted) return undefined;
  const way = [...redirects.map((hop) => hop.url), url];
  // Any but a part was judged when it was found, or ticked.
  const suspicions = way.filter((one) => link.role === 'part' || one !== link.url).map((one) => suspicionOf(one));
  return suspicions.includes('action') ? 'action' : link.isDoubtful ? 'doubtful' : suspicions.find(Boolean);
}

/** Why a reply's body is not worth reading, if its head shows that. */
export function admitHead(visit: Visit): LeftOutReason | undefined {
  const { link, reply, choices, isInsisted } = visit;
  if (isInsisted || listAsked(visit) || !treatmentOf(link).isResolved) return undefined;
  // A redirect has led out of the site. A file may well lie on another host.
  if (isLabelledPage(reply.headers))
    return link.role === 'crawled' && !link.excursion && !isInFolder(link, reply.url, choices) ? 'outside' : undefined;
  return isOfWantedKind(visit) ? undefined : 'extension';
}

/** By what it turns out to be. One that does not say is kept. */
function isOfWantedKind({ take, choices: { extensions = [] }, reply: { url, headers }, link }: Visit): boolean {
  const type = mediaType(headers);
  if (take.keeps === 'nothing') return /json|xml|^text\//.test(type) || /sum|\.(gz|meta4)$/i.test(urlName(url));
  if (!treatmentOf(link).isCrawled || (take.keeps !== 'pictures' && extensions.length === 0)) return true;
  // In a tree, a file is what its name says.
  if (isInTree(link)) return extensionOf(urlName(link.url)) !== '';
  const names = [dispositionName(headers) ?? '', urlName(url), urlName(link.url)].filter((name) => !namesAScript(name));
  const known = [
    ...names.map(extensionOf),
    ...(/octet-stream|download/.test(type) ? [] : (mime.getAllExtensions(type) ?? [])),
  ].filter(Boolean);
  const isWanted = (one: string): boolean =>
    take.keeps === 'pictures' ? /^(image|video)\//.test(mime.getType(one) ?? '') : extensions.includes(one);
  return known.length === 0 || known.some(isWanted);
}

/** Why a page is neither saved nor read for its links, if it shows that itself. */
export function admitReading({ link, reply, page, choices, isInsisted }: PageVisit): LeftOutReason | undefined {
  if (link.role !== 'crawled' || isInsisted) return undefined;
  // Its address suggested a tool or a view, and the site says that it is not for readers to find.
  if (page.isNoindex && !link.isAmongUnindexed && hintOf(link.url)) return 'trap';
  const { title } = link.excursion ?? {};
  return title === undefined || isInFolder(link, reply.url, choices) || isSameList(title, page.title)
    ? undefined
    : 'outside';
}

/** A list's pages share their title but for "page 2". A manual's next chapter does not. */
function isSameList(title: string, other: string): boolean {
  const [words = [], others = []] = [title, other].map((one) => one.match(/\p{L}+/gu) ?? ([] as string[]));
  const apart = [...words.filter((one) => !others.includes(one)), ...others.filter((one) => !words.includes(one))];
  return title === other || (/\d/.test(other) && apart.length <= 2 && words.every((one) => others.includes(one)));
}

/** Why a page that leads nowhere is not saved, if it is not. */
export function admitPage(visit: Visit): LeftOutReason | undefined {
  const { link, take, choices, isInsisted } = visit;
  const { extensions = [] } = choices;
  if (isInsisted) return undefined;
  if (take.keeps === 'files' || take.keeps === 'nothing') return isPastLevels(link, visit) ? 'depth' : 'notAFile';
  const isNamedSo = isInTree(link) ? extensionOf(urlName(link.url)) !== '' : extensions.includes('html');
  return treatmentOf(link).isCrawled && extensions.length > 0 && !isNamedSo ? 'extension' : undefined;
}

/** Whether a doubtful link has shown itself to be no action. An action sends its visitor elsewhere, or asks who they are. */
export function isOrdinary({ link, reply }: Visit, verdict: Verdict, page: Page | undefined): boolean {
  if (verdict.kind !== 'delivered' || verdict.capture.size === 0) return false;
  if (!verdict.capture.isPage) return true;
  const hasMoved = pageKey(reply.url) !== pageKey(link.url) && !suspicionOf(reply.url);
  return !hasMoved && !page?.refresh && !(page?.hasPassword && page.prose < BARE_LETTERS);
}
