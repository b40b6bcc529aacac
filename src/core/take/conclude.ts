// From a body that has arrived whole to its link's answer: the verdict, what it leads to, and what of that is taken.
import { MAX_COPY_BYTES } from '../base/limits';
import { isPageBody, judgeBody, type Body, type Expectation } from '../http/body';
import type { Cause } from '../http/failure';
import { isAttachment, type Capture } from '../http/hop';
import { judgeRedirect } from '../http/status';
import { rejected, type Verdict } from '../http/verdict';
import { leftOutFor, type Answer } from '../link/answer';
import { validatorsOf } from '../link/conditional';
import { isInTree, treatmentOf } from '../link/role';
import { fileBehind, promisesFile } from '../lists/site-rules';
import { namesAPage } from '../names/endings';
import { Page } from '../page/page';
import { traceOf } from '../page/trace';
import { isWikiPage } from '../url/crawl';
import { admit, admitPage, admitReading, isOrdinary } from './admit';
import { holderOf } from './holder';
import { resolveAddress, resolvePage, resolveRequest, resolveText } from './resolve';
import type { Resolution } from './resolver';
import { isToBeCopied } from './to-copy';
import type { Asking, PageVisit, TextVisit, Visit } from './visit';

/** `isVouchedFor`: it has the checksum that its list states. */
export interface Received extends Body {
  isVouchedFor: boolean;
}

function expectationOf(visit: Visit, { isVouchedFor }: Received): Expectation {
  return { asIs: visit.asIs === true || isVouchedFor, wants: wantsOf(visit), name: visit.link.name };
}

function wantsOf({ link, take, choices, redirects }: Visit): Expectation['wants'] {
  if (link.role === 'part') return link.kind === 'frame' || link.was ? 'frame' : 'part';
  if (treatmentOf(link).isVerbatim) return isInTree(link) || namesAPage(link.name ?? '') ? 'entry' : 'file';
  if (take.layout === 'site' && isWikiPage(link.url)) return 'page';
  if (choices.keepPages) return fileBehind(link.url) === undefined ? undefined : 'page';
  const isPromised = link.listed !== undefined || promisesFile(link.url);
  return isPromised || redirects.some(({ named }) => named === 'file') ? 'file' : undefined;
}

export const isToBeRead = (visit: Visit, received: Received): boolean =>
  treatmentOf(visit.link).isOwn && !received.isVouchedFor && isPageBody(received, expectationOf(visit, received));

/** `read` is the body as a page, if it is to be read as one, and else as much of its text as resolvers want. */
export function conclude(visit: Visit, received: Received, read: Page | string | undefined): Answer {
  const page = typeof read === 'object' ? read : undefined;
  const verdict = judgeBody(received, expectationOf(visit, received), page);
  if (visit.isDoubtful && !isOrdinary(visit, verdict, page)) return leftOutFor('doubtful', visit.reply.status);
  const answer: Answer = page
    ? concludePage({ ...visit, page }, received, verdict)
    : typeof read === 'string'
      ? concludeText({ ...visit, text: read }, verdict)
      : verdict;
  // The host sent what it meant to, so asking again would bring the same.
  const isWrong = answer.kind === 'delivered' && visit.link.checksum && !received.isVouchedFor && !visit.asIs;
  if (isWrong) return rejected({ cause: 'digest' });
  return answer.finds ? { ...answer, validators: validatorsOf(visit.reply) } : answer;
}

/** For a page that could not be read in time. It is judged by its head and addresses, and saved as it was served. */
export function concludeUnread(visit: Visit, received: Received): Answer {
  const blank = new Page({ doctype: '', base: undefined, walk() {} }, visit.reply, { isCut: true });
  const answer = conclude({ ...visit, take: { ...visit.take, resolvers: [] }, isInsisted: true }, received, blank);
  return answer.kind === 'delivered'
    ? { kind: 'delivered', capture: { ...answer.capture, toCopy: undefined, isUnread: true } }
    : answer;
}

function concludePage(given: PageVisit, received: Received, verdict: Verdict): Answer {
  if (verdict.kind === 'delivered' ? !verdict.capture.isPage : verdict.kind !== 'rejected') return verdict;
  const visit = { ...given, fault: verdict.kind === 'rejected' ? verdict.failure.cause : undefined };
  const objection = admitReading(visit);
  if (objection) return leftOutFor(objection, visit.reply.status);
  const resolution = resolvePage(visit);
  const leadsOn =
    resolution?.is === 'finds' ||
    resolution?.is === 'failure' ||
    (resolution?.is === 'lead' && resolution.named !== 'drawing');
  const reason = leadsOn || visit.fault ? undefined : admitPage(visit);
  if (reason) return leftOutFor(reason, visit.reply.status);

  const own = resolution?.is === 'paperless' ? judgeBody(received, { asIs: true }) : verdict;
  const answer: Answer =
    !resolution || (resolution.is === 'failure' && visit.asIs) ? verdict : answerFor(resolution, visit, own);
  const trace = answer.finds && visit.take.findsBy === 'pages' ? traceOf(visit.page) : undefined;
  return answer.kind === 'delivered' && !visit.asIs
    ? { ...answer, trace, capture: markedForCopy(answer.capture, visit) }
    : { ...answer, trace };
}

function concludeText(visit: TextVisit, verdict: Verdict): Answer {
  const resolution = visit.asIs ? undefined : resolveText(visit);
  return resolution && (verdict.kind === 'delivered' || resolution.is !== 'list')
    ? answerFor(resolution, visit, verdict)
    : verdict;
}

function markedForCopy(capture: Capture, visit: PageVisit): Capture {
  if (!isToBeCopied(visit, isAttachment(visit.reply.headers)) || capture.size > MAX_COPY_BYTES) return capture;
  const { title, authors, metas } = visit.page;
  const named = authors.length > 0 ? authors : metas.get('author')?.split(';');
  return { ...capture, toCopy: { title, authors: named, holder: holderOf(visit) } };
}

/** `verdict` is that on the body, if there is one. */
function answerFor(resolution: Resolution, visit: Visit & { page?: Page }, verdict?: Verdict): Answer {
  const { reply, redirects, page, recordsAll } = visit;
  const { url, status } = reply;
  const marked = (marks: Partial<Capture>, cause: Cause): Answer =>
    verdict?.kind === 'delivered'
      ? { ...verdict, capture: { ...verdict.capture, ...marks } }
      : rejected({ cause, url });
  switch (resolution.is) {
    case 'lead': {
      const { to, named, citation, list } = resolution;
      return judgeRedirect({ ...reply, named, citation, list, policy: page?.policy }, to, false, redirects.length);
    }
    case 'finds': {
      const { as, keep, about } = resolution;
      const finds = admit(resolution.finds, visit);
      return (keep || recordsAll) && verdict?.kind === 'delivered'
        ? { kind: 'delivered', capture: { ...verdict.capture, folder: as }, finds }
        : { kind: 'passed', as: as ? 'listing' : 'read', status, finds, about };
    }
    case 'list':
      return marked({ isList: true }, 'notAList');
    case 'paperless':
      return marked({ lacksPdf: true }, 'noPdf');
    case 'failure':
      return rejected({ cause: resolution.cause, url });
  }
}

/** The answer that takes the place of the request for `url`, if its address alone leads on. */
export const answerUnasked = (asking: Asking, url: string): Answer | undefined =>
  unsent(resolveAddress(asking, url), asking, url);

/** The same for a request that has been admitted. */
export const answerUnsent = (visit: Omit<Visit, 'reply'>, url: string): Answer | undefined =>
  unsent(resolveRequest(visit, url), visit, url);

function unsent(resolution: Resolution | undefined, asking: Asking, url: string): Answer | undefined {
  const reply = { url, at: 0, status: 0, headers: {}, unsent: true };
  const answer = resolution && answerFor(resolution, { ...asking, reply, hadCookies: false });
  return answer?.kind === 'redirected' || answer?.kind === 'rejected' ? { ...answer, unsent: true } : answer;
}
