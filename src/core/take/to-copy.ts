import { treatmentOf } from '../link/role';
import type { Asking } from './visit';

/** Whether a page that comes for this link is saved with its parts. What is meant as a file stays byte for byte. */
export const isToBeCopied = ({ link, choices }: Pick<Asking, 'link' | 'choices'>, isAttachment = false): boolean =>
  !choices.keepPages && !treatmentOf(link).isVerbatim && !link.checksum && !isAttachment;
