import { rejected, type Answer } from '../../http/answer';
import { judgeRedirect } from '../../http/status';
import type { Page } from '../../page/page';
import type { Asking, Resolution, Visit } from '../visit';

/** What a resolution makes of a visit. `verdict` is that on the body, if it was read to its end. */
export function answerFor(resolution: Resolution, { reply, redirects }: Visit, page?: Page, verdict?: Answer): Answer {
  const { url, status } = reply;
  switch (resolution.is) {
    case 'lead':
      return judgeRedirect(
        {
          ...reply,
          named: resolution.named,
          citation: resolution.citation,
          list: resolution.list,
          policy: page?.policy,
        },
        resolution.to,
        false,
        redirects.length,
      );
    case 'finds':
      return resolution.keep && verdict?.kind === 'delivered'
        ? { kind: 'delivered', capture: { ...verdict.capture, folder: resolution.as }, finds: resolution.finds }
        : {
            kind: 'passed',
            as: resolution.as ? 'listing' : 'read',
            status,
            finds: resolution.finds,
            about: resolution.about,
          };
    case 'list':
      return verdict?.kind === 'delivered'
        ? { ...verdict, capture: { ...verdict.capture, isList: true } }
        : rejected({ cause: 'notAList', url });
    case 'leftOut':
      return { kind: 'passed', as: 'leftOut', why: resolution.why, status };
    case 'paperless':
      return verdict?.kind === 'delivered'
        ? { ...verdict, capture: { ...verdict.capture, lacksPdf: true } }
        : rejected({ cause: 'noPdf', url });
    case 'failure':
      return rejected({ cause: resolution.cause, url });
  }
}

/** What a resolution makes of a request that is not sent. */
export function answerInstead(resolution: Resolution, asking: Asking, url: string): Answer {
  const answer = answerFor(resolution, {
    ...asking,
    reply: { url, at: 0, status: 0, headers: {}, unsent: true },
    hadCookies: false,
  });
  return answer.kind === 'redirected' || answer.kind === 'rejected' ? { ...answer, unsent: true } : answer;
}
