import { isAttachment } from '../../http/hop';
import { suspicionOf } from '../../trust/actions';
import { hostOf, isLocal } from '../../url/address';
import type { Resolver } from '../resolver';
import { isToBeCopied } from '../to-copy';

/** With "Run scripts", a page that has come is visited once more, in a tab. So no file or refusal is ever opened there. */
export const drawing: Resolver = {
  readPage(visit) {
    const { choices, reply, fault, link } = visit;
    // A tab would bring the user's cookies where a request has gone without.
    const mayOpen = visit.hadCookies && !suspicionOf(reply.url, { text: link.text }) && !isLocal(hostOf(reply.url));
    const isDue = choices.runScripts && !fault && !reply.drawn && isToBeCopied(visit, isAttachment(reply.headers));
    return isDue && mayOpen ? { is: 'lead', to: reply.url, named: 'drawing' } : undefined;
  },
};
