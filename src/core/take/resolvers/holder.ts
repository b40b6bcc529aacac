import type { Link } from '../../link/link';
import type { Anchor } from '../../page/outline';
import type { Page } from '../../page/page';
import type { SourcePage } from '../../page/source-page';
import { DEFAULT_POLICY, policyIn, readPolicy } from '../../trust/referer';
import { passwordFor } from '../../trust/request';
import type { Visit } from '../visit';

type Holding = Visit & { page?: Page };

/** A reply as the page that holds what it names. One that was read without cookies cannot lend any. */
export function holderOf({ reply, page, hadCookies }: Holding): SourcePage {
  const policy = page?.policy ?? readPolicy(reply.headers['referrer-policy']) ?? DEFAULT_POLICY;
  return { url: reply.url, title: '', policy, sandboxed: !hadCookies || undefined };
}

/** What a link that was found at `url` gets from the reply that named it. */
export function lentBy(visit: Holding, url: string, anchor?: Anchor): Pick<Link, 'page' | 'authorization'> {
  const holder = holderOf(visit);
  return {
    page: { ...holder, policy: (anchor && policyIn(anchor.attributes)) ?? holder.policy },
    authorization: passwordFor(visit.link, url),
  };
}
