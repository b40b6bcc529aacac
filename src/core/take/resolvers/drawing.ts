import { isAttachment, isToBeDrawn } from '../../http/hop';
import { promisesFile } from '../../lists/site-rules';
import { promiseOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import { suspicionOf } from '../../trust/actions';
import { hostOf, isLocal } from '../../url/address';
import type { Resolver } from '../resolver';
import { isToBeCopied } from '../to-copy';
import { listAsked, type Visit } from '../visit';

/** A tab would bring the user's cookies where a request has gone without. */
const mayOpen = ({ choices, hadCookies, link }: Omit<Visit, 'reply'>, url: string): boolean =>
  choices.runScripts === true && hadCookies && !suspicionOf(url, { text: link.text }) && !isLocal(hostOf(url));

/** With "Run scripts", a page is opened in a tab: at once where it is likely to be one, and else once it has come. */
export const drawing: Resolver = {
  readRequest(visit, url) {
    const { link, take, redirects, mayDrawUnseen, recordsAll, asIs } = visit;
    const isList =
      listAsked(visit) !== undefined ||
      link.role === 'sitemap' ||
      (take.findsBy === 'lists' && link.role === undefined);
    const isFile =
      promiseOf(urlName(url)) !== undefined || promisesFile(url) || redirects.some(({ named }) => named === 'file');
    const isFirstTry = !isToBeDrawn(redirects) && !redirects.some(({ wasNoPage }) => wasNoPage);
    // An archive of replies holds the page as it was served, too.
    const isDue =
      mayDrawUnseen &&
      !recordsAll &&
      !asIs &&
      !link.authorization &&
      isFirstTry &&
      !isList &&
      !isFile &&
      isToBeCopied(visit, false);
    return isDue && mayOpen(visit, url) ? { is: 'lead', to: url, named: 'drawing' } : undefined;
  },
  readPage(visit) {
    const { reply, fault, redirects } = visit;
    const wasKeptOut = redirects.some(({ wasNoPage, url }) => wasNoPage && url === reply.url);
    const isDue = !fault && !reply.drawn && !wasKeptOut && isToBeCopied(visit, isAttachment(reply.headers));
    return isDue && mayOpen(visit, reply.url) ? { is: 'lead', to: reply.url, named: 'drawing' } : undefined;
  },
};
