import { treatmentOf } from '../../link/role';
import { suspicionOf } from '../../trust/actions';
import { withoutFragment } from '../../url/address';
import type { Resolution } from '../resolver';
import type { Asking, Visit } from '../visit';

/** A page in a tree is one of its files. */
export const mayFollow = ({ link, choices }: Asking): boolean => !choices.keepPages && !treatmentOf(link).isVerbatim;

/** A lead to the first of these addresses that may be followed. */
export function leadTo(
  visit: Visit,
  named: 'file' | 'page',
  ...targets: (string | undefined)[]
): Resolution | undefined {
  // A paywall sends its PDF link back to the page that named it.
  const isNew = (url: string): boolean =>
    ![...visit.redirects, visit.reply].some((hop) => hop.url === withoutFragment(url));
  const to = targets.find((url) => url !== undefined && isNew(url) && !suspicionOf(url));
  return to !== undefined && mayFollow(visit) ? { is: 'lead', to, named } : undefined;
}
