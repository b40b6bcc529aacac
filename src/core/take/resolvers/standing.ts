import type { Reason } from '../../link/left-out';
import type { Link } from '../../link/link';
import type { Anchor } from '../../page/outline';
import { hasMethodIn, suspicionOf } from '../../trust/actions';

export const leftOut = (why: Reason): Partial<Link> => ({ startsAs: 'leftOut', why });

/** How a link that may be an action joins its batch. */
export function standingOf(url: string, anchor?: Anchor): Partial<Link> | undefined {
  const suspicion = suspicionOf(url, anchor && { text: anchor.text, hasMethod: hasMethodIn(anchor.attributes) });
  // A site's sign-in page has the way back in its query, and so is another address on each page.
  if (!suspicion && /\b(log|sign)[-_]?[io]n(\.\w+|\/)?$/i.test(new URL(url).pathname))
    return url.includes('?') ? leftOut('trap') : { isDoubtful: true };
  return suspicion && (suspicion === 'action' ? leftOut(suspicion) : { isDoubtful: true });
}
