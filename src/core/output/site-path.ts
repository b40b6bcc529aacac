import { hashOf } from '../base/hash';
import type { Capture } from '../http/hop';
import type { Link } from '../link/link';
import { namesAPage, promiseOf, splitEnding } from '../names/endings';
import { safeName, safePath } from '../names/safe';
import { decodeName, urlName } from '../names/stated';
import { hostOf } from '../url/address';
import { isWikiPage, withoutVisitor } from '../url/crawl';
import { routeOf } from '../url/route';
import { withoutLikelySecrets } from '../url/secrets';
import { endsInSlash, partsOf } from '../url/tree';
import { fileName } from './file-name';

/** Where a page or file lies in the copy of a site: under its host and path, with any query in its name. */
export function sitePath(link: Link, capture: Capture): string {
  if (!capture.isPage) return pathAt(link.url, fileName(capture));
  const { url } = capture.reply;
  return pathAt(url, routeOf(url) || endsInSlash(url) ? undefined : fileName({ ...capture, redirects: [] }));
}

/** Where it will most likely lie, going by its address alone. */
export function likelyPath(address: string): string {
  const name = safeName(urlName(address));
  const isNamed = namesAPage(name) || (promiseOf(name) !== undefined && !isWikiPage(address));
  return pathAt(address, routeOf(address) || !name ? undefined : isNamed ? name : `${name}.html`);
}

/** With no `name`, it is a folder's page or a route's. */
function pathAt(address: string, name: string | undefined): string {
  // Names get into receipts. These few characters keep two apart, and give no token away.
  const url = new URL(withoutLikelySecrets(withoutVisitor(address), (value) => hashOf(value).toString(36).slice(-4)));
  const route = routeOf(address)
    .split('/')
    .map((part) => decodeName(part.replace(/^#!?/, '')));
  const folders = [...partsOf(url).slice(0, endsInSlash(url) ? undefined : -1), ...route.slice(0, -1)];
  const [stem, ending] = name === undefined ? [route.at(-1) || 'index', '.html'] : splitEnding(name);
  const query = url.search && `@${decodeName(url.search.slice(1)).slice(0, 80)}`;
  return safePath(
    [hostOf(url), ...folders, stem + query + ending].map((part) => part.replace(/[/\\]/g, '_')).join('/'),
  );
}

/** The address by which the file at `from` reaches that at `to`. */
export function relativeAddress(from: string, to: string): string {
  const [own, other] = [from.split('/').slice(0, -1), to.split('/')];
  const apart = own.findIndex((part, nth) => part !== other[nth]);
  const shared = apart < 0 ? own.length : apart;
  return [...own.slice(shared).fill('..'), ...other.slice(shared).map(encodeURIComponent)].join('/');
}
