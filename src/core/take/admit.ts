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
import type { Link } from '../link/link';
import { depthOf, isInTree, levelOf, treatmentOf } from '../link/role';
import { extensionOf, namesAPage, namesAScript, promiseOf } from '../names/endings';
import { nameOfPath } from '../names/paths';
import { dispositionName, urlName } from '../names/stated';
import { Page } from '../page/page';
import type { SourcePage } from '../page/source-page';
import { suspicionOf, type Suspicion } from '../trust/actions';
import { passwordFor, permitFor, type Grants, type Permit } from '../trust/request';
import { hostOf } from '../url/address';
import { isCalendar, isTrap, isWithin, matchesAny, pageKey } from '../url/crawl';
import { siteOf } from '../url/site';
import { holderOf } from './holder';
import { keyOf } from './key';
import type { Find } from './resolver';
import { boundOf, type Choices } from './takes';
import { listAsked, type Asking, type Visit } from './visit';

type Finder = Visit & { page?: Page };
type Rule = (find: Find, from: Finder) => LeftOutReason | false | undefined;

/** A form with less text than this around it is all that its page is. */
const BARE_LETTERS = 300;

/** The first that objects gives the reason. */
const RULES: Rule[] = [
  ({ link }, { choices }) => choices.unticked?.includes(link.url) && 'unticked',
  ({ link, is }, from) => is !== 'step' && !isInScope(link, is, from) && 'outside',
  ({ link }, { choices }) => matchesAny(choices.leaveOut ?? [], link.url) && 'pattern',
  (find, { choices }) => isOfOtherKind(find, choices) && 'extension',
  ({ link, is }) =>
    (is === 'page' ? isTrap(link.url) || isSignInWithWayBack(link.url) : is === 'step' && isCalendar(link.url)) &&
    'trap',
  // A crawl for files passes through pages. It goes by their content, and reads no further than it was told.
  ({ link, is }, from) =>
    is === 'page' && from.take.keeps !== 'all' && isPastLevels(link, from) && !mayServeFile(link.url, from) && 'depth',
  ({ is, sighting }, { take, page }) =>
    is === 'page' && take.keeps !== 'all' && sighting?.inMenu && page?.hasContent && 'menu',
  ({ is, sighting }, { take, choices, page }) =>
    (is === 'page' || (is === 'file' && take.keeps === 'all')) &&
    !choices.ignoreRobots &&
    (page?.isNofollow === true || /\bnofollow\b/i.test(sighting?.rel ?? '')) &&
    'nofollow',
];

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
  return [...admitted.values()];
}

function admitOne(find: Find, from: Finder, holder: SourcePage): Admitted {
  const { link: seen, sighting, isMuch } = find;
  const suspicion = isVouchedFor(seen) ? undefined : suspicionOfFind(find);
  const link: Link = {
    ...seen,
    page: sighting?.policy ? { ...holder, policy: sighting.policy } : holder,
    authorization: passwordFor(from.link, seen.url),
    isDoubtful: suspicion === 'doubtful' || undefined,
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
  link.role === 'piece' || (link.role === 'entry' && (link.of === 'tree' ? link.inIndex === true : !link.mayBePage));

/** By its address as the page has it, since a token may have been taken out of the link's. */
const suspicionOfFind = ({ link, sighting }: Find): Suspicion | undefined =>
  suspicionOf(sighting?.url ?? link.url, { text: sighting?.text }) ?? (namesSignIn(link.url) ? 'doubtful' : undefined);

const namesSignIn = (url: string): boolean => /\b(log|sign)[-_]?[io]n(\.\w+|\/)?$/i.test(url.split('?', 1).join());
/** It is another address on each page. */
const isSignInWithWayBack = (url: string): boolean => url.includes('?') && namesSignIn(url);

const isPastLevels = (link: Link, { choices, take }: Asking): boolean =>
  depthOf(link) > boundOf(choices, 'levels', take);

/** Past the last level, a link is still asked for if it may turn out to be a file. */
const mayServeFile = (url: string, { take }: Asking): boolean =>
  take.keeps === 'files' &&
  !namesAPage(urlName(url)) &&
  /\d/.test(url.slice(url.indexOf('/', 8))) &&
  !url.endsWith('/');

function isInScope(link: Link, is: Find['is'], { take, reply }: Visit): boolean {
  if (link.role !== 'crawled') return true;
  if (take.scope === 'site') return is !== 'page' || siteOf(hostOf(link.url)) === siteOf(hostOf(reply.url));
  return link.scope === undefined || isWithin(link.scope, link.url);
}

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
  const permit = permitFor(link, redirects, url, grants);
  if (!permit) return refuse({ cause: 'local', url });
  const suspicion = suspicionOnTheWay(asking, url);
  if (suspicion === 'action') return { kind: 'passed', as: 'leftOut', reason: suspicion, status: 0, unsent: true };
  if (isInTree(link) && levelOf(link) > MAX_LEVELS) return refuse({ cause: 'tooDeep' });

  const { isCrawled, isOwn } = treatmentOf(link);
  const isInCrawl = (isCrawled && !listAsked(asking)?.reader) || (!isOwn && take.findsBy !== undefined);
  const heedsRobots = isInCrawl ? !choices.ignoreRobots : skipDisallowed;
  if (heedsRobots && !asking.asIs && !isAllowed(robots, url)) return refuse({ cause: 'disallowed' });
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
  const { link, reply, isInsisted } = visit;
  if (isInsisted || listAsked(visit) || !treatmentOf(link).isResolved) return undefined;
  // A redirect has led out of the site. A file may well lie on another host.
  if (isLabelledPage(reply.headers))
    return link.role === 'crawled' && link.scope && !isWithin(link.scope, reply.url) ? 'outside' : undefined;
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
