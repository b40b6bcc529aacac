// Where a page leads: to the file that it names, or as a listing, to the things below it.
import { withoutFragment } from '../links/address';
import { entriesOf } from '../links/listing';
import { fileBehind } from '../links/site-rules';
import { extensionOf, namesAPage, namesAScript } from '../names/endings';
import { urlName } from '../names/stated';
import { looksLikeAction } from '../trust/actions';
import type { Answer } from './answer';
import type { Hop } from './hop';
import type { PageReader } from './page-reader';
import { judgeRedirect } from './status';

/** One more hop, if the page names its file or refreshes to another. `og:image` is no lead: it is often a reduced copy. */
export function follow(page: PageReader, redirects: Hop[], reply: Hop): Answer | undefined {
  // A paywall sends its PDF link back to the page that named it.
  const visited = new Set([...redirects, reply].map(({ url }) => url));
  const isNew = (url: string | undefined): url is string =>
    url !== undefined && !visited.has(withoutFragment(url)) && !looksLikeAction(url);
  const file = [page.citation, page.alternate, fileBehind(reply.url)].find(isNew);
  const target = file ?? [page.refresh].find(isNew);
  return target === undefined
    ? undefined
    : judgeRedirect({ ...reply, named: file ? 'file' : 'page', policy: page.policy }, target, false, redirects.length);
}

/** A page's entries, if it is a listing. A server's own index is one even when empty, and has no actions in it. */
export function listingIn(page: PageReader, { url }: Hop): string[] | undefined {
  const isIndex = /^\s*(index of|directory listing)/i.test(page.title);
  const entries = entriesOf(url, page.links, isIndex).filter(
    (entry) => isIndex || isPlainFile(entry) || !looksLikeAction(entry),
  );
  return isIndex || entries.length > 0 ? entries : undefined;
}

/** Such as `remove.py` or `delete/a.pdf`: in a listing, that is a file's name. */
function isPlainFile(url: string): boolean {
  const name = urlName(url);
  return !url.includes('?') && extensionOf(name) !== '' && !namesAScript(name) && !namesAPage(name);
}
