import type { Capture } from '../http/hop';
import type { Link } from '../link/link';
import { splitEnding } from '../names/endings';
import { decodeName } from '../names/stated';
import { hostOf } from '../url/address';
import { withoutVisitor } from '../url/crawl';
import { partsOf } from '../url/tree';
import { fileName } from './file-name';

/** Where a page or file lies in the copy of a site: under its host and path, with any query in its name. */
export function sitePath(link: Link, capture: Capture): string {
  const url = new URL(withoutVisitor(capture.isPage ? capture.reply.url : link.url));
  const isFolder = url.pathname.endsWith('/');
  const folders = partsOf(url.href).slice(0, isFolder ? undefined : -1);
  const [stem, ending] =
    isFolder && capture.isPage
      ? ['index', '.html']
      : splitEnding(fileName({ ...capture, redirects: capture.isPage ? [] : capture.redirects }));
  const query = url.search && `@${decodeName(url.search.slice(1)).slice(0, 80)}`;
  return [hostOf(url), ...folders, stem + query + ending].map((part) => part.replace(/[/\\]/g, '_')).join('/');
}

/** The address by which the file at `from` reaches that at `to`. */
export function relativeAddress(from: string, to: string): string {
  const [own, other] = [from.split('/').slice(0, -1), to.split('/')];
  const apart = own.findIndex((part, nth) => part !== other[nth]);
  const shared = apart < 0 ? own.length : apart;
  return [...own.slice(shared).fill('..'), ...other.slice(shared).map(encodeURIComponent)].join('/');
}
