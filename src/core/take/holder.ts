import { Page } from '../page/page';
import { DEFAULT_POLICY, readPolicy } from '../page/policy';
import type { SourcePage } from '../page/source-page';
import type { Visit } from './visit';

/** A reply as the page that holds what it names. One that was read without cookies cannot lend any. */
export function holderOf({ reply, page, hadCookies }: Visit & { page?: Page }): SourcePage {
  const policy = page?.policy ?? readPolicy(reply.headers['referrer-policy']) ?? DEFAULT_POLICY;
  return { url: reply.url, title: '', policy, sandboxed: !hadCookies || undefined };
}
