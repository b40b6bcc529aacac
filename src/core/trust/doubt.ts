// A link whose words may be an action's is asked for without credentials. These say what its answer shows.
import type { Answer } from '../http/answer';
import type { Hop } from '../http/hop';
import type { Link } from '../link/link';
import type { Page } from '../page/page';
import { pageKey } from '../url/crawl';
import { suspicionOf, type Suspicion } from './actions';

/** A form with less text than this around it is all that its page is. */
const BARE_LETTERS = 300;

export const DOUBTED: Answer = { kind: 'passed', as: 'leftOut', why: 'doubtful', status: 200 };

/** Of the request for `url`. A link that the user gave is followed as their browser would, and doubt lasts to the last hop. */
export function suspicionOnTheWay(link: Link, redirects: Hop[], url: string): Suspicion | undefined {
  if (!link.page) return undefined;
  const way = [...redirects.map((hop) => hop.url), url];
  // The link itself was judged when it was found, or ticked.
  const hops = way.slice(link.part ? 0 : 1).filter((one) => link.part ?? one !== link.url);
  const suspicions = hops.map((one) => suspicionOf(one));
  return suspicions.includes('action') ? 'action' : link.isDoubtful ? 'doubtful' : suspicions.find(Boolean);
}

/** An action sends its visitor elsewhere, or asks who they are. */
export function isOrdinary(
  { link, reply }: { link: Link; reply: Hop },
  verdict: Answer,
  page: Page | undefined,
): boolean {
  if (verdict.kind !== 'delivered' || verdict.capture.size === 0) return false;
  if (!verdict.capture.isPage) return true;
  const hasMoved = pageKey(reply.url) !== pageKey(link.url) && !suspicionOf(reply.url);
  return !hasMoved && !page?.refresh && !(page?.hasPassword && page.prose < BARE_LETTERS);
}
