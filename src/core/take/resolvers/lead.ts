import { suspicionOf } from '../../trust/actions';
import { withoutFragment } from '../../url/address';
import type { Resolution, Visit } from '../visit';

/** A page in a tree or a site is one of its files. */
export const mayFollow = ({ link, choices }: Pick<Visit, 'link' | 'choices'>): boolean =>
  !choices.keepPages && link.root === undefined && !link.isFile && choices.take !== 'site';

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
