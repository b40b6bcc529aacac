import { MAX_COPY_BYTES } from '../../base/limits';
import type { Capture } from '../../http/hop';
import type { PageVisit, Visit } from '../visit';
import { holderOf } from './holder';

/** What is meant as a file stays byte for byte. */
export function isToBeCopied({ link, choices, reply }: Visit): boolean {
  const isAttachment = /^\s*attachment/i.test(reply.headers['content-disposition'] ?? '');
  return !choices.keepPages && link.root === undefined && !link.isFile && !link.checksum && !link.part && !isAttachment;
}

/** The capture of a page, marked for copying unless it is to stay as it is. */
export function markedForCopy(capture: Capture, visit: PageVisit): Capture {
  if (!isToBeCopied(visit) || capture.size > MAX_COPY_BYTES) return capture;
  const [{ title }, [canonical]] = [visit.page, visit.page.related('canonical')];
  return { ...capture, toCopy: { title: title.trim(), canonical, holder: holderOf(visit) } };
}
