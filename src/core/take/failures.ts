// What an answer without a file means for the link that got it.
import { WANT_OF_COOKIES } from '../http/failure';
import { leftOutFor, type Answer } from '../link/answer';
import { treatmentOf } from '../link/role';
import type { Visit } from './visit';

const isAbsence = (answer: Answer): boolean =>
  answer.kind === 'faulted'
    ? answer.failure.cause === 'serverError'
    : answer.kind === 'rejected' || answer.kind === 'challenged' || (answer.kind === 'delivered' && !answer.finds);

/** `bare` is a host on the way that was asked without its cookies, and `hasCookies` says whether the user has any for the last. */
export function explain(
  answer: Answer,
  { link, isDoubtful }: Pick<Visit, 'link' | 'isDoubtful'>,
  bare?: string,
  hasCookies = false,
): Answer {
  if (link.role === 'sitemap' && isAbsence(answer))
    return {
      kind: 'passed',
      as: 'read',
      status: ('failure' in answer && answer.failure.status) || 404,
      unsent: 'unsent' in answer && answer.unsent,
    };
  if (answer.kind !== 'rejected' && answer.kind !== 'challenged') return answer;
  if (isDoubtful) return leftOutFor('doubtful', ('failure' in answer ? answer.failure.status : answer.status) ?? 200);
  const withoutCookies = treatmentOf(link).isOwn ? bare : undefined;
  if (answer.kind === 'challenged') return { ...answer, withoutCookies };

  const { cause } = answer.failure;
  // A list whose pages are only guessed ends at the first that is not there.
  if (cause === 'notFound' && link.role === 'piece' && link.dryPages !== undefined)
    return { kind: 'passed', as: 'read', status: 404 };
  const isRestricted = 'isRestricted' in link && link.isRestricted && (cause === 'signIn' || cause === 'forbidden');
  // Some hosts deny that a file exists, but most dead links are just dead.
  const mayHelp = WANT_OF_COOKIES.includes(cause) || hasCookies;
  return {
    ...answer,
    failure: {
      ...answer.failure,
      ...(isRestricted && { cause: 'restricted' }),
      ...(mayHelp && withoutCookies && { withoutCookies }),
    },
  };
}
