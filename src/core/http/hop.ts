import type { Citation } from '../page/citation';
import type { SourcePage } from '../page/source-page';
import type { Signs } from '../page/trace';
import type { ListState } from './list-state';

/** Header values by lower-case name, one character for each byte. */
export type HeaderMap = Readonly<Record<string, string | undefined>>;

/** One request and the head of its reply. */
export interface Hop {
  url: string;
  /** By the system clock. */
  at: number;
  status: number;
  headers: HeaderMap;
  /** The browser (HSTS) or Mosey answered for the host. */
  unsent?: boolean;
  /** It was a page that named the next hop, under this referrer policy: its file, another page, or itself to be drawn. */
  named?: 'file' | 'page' | 'drawing';
  /** What that page said of the work that it led to. */
  citation?: Citation;
  /** The next hop gives a list of this link's files. */
  list?: ListState;
  /** It gave no file, and the next hop is one of the link's mirrors. */
  toMirror?: boolean;
  policy?: string;
  /** It is no reply, but what a tab drew. The page asked for these addresses meanwhile, and sent its own host so many more requests. */
  drawn?: { asked: string[]; requests?: number };
  /** A tab was kept from opening it, so the next hop asks for it in the ordinary way. */
  wasNoPage?: boolean;
  /** Such a page's own bytes, where an output needs them. */
  body?: { bytes: Uint8Array; truncated: boolean };
}

/** The end of a transfer: what is known of the checked body, and the way to it. The bytes are in staging. */
export interface Capture {
  redirects: Hop[];
  reply: Hop;
  size: number;
  sha256: string;
  isPage: boolean;
  /** It is a folder's page: its listing, or one that the folder shows in place of a listing. */
  folder?: 'listing' | 'unlisted';
  /** It is a paper's page, which came in place of the paper. */
  lacksPdf?: boolean;
  /** It is a page that could not be read in time. */
  isUnread?: boolean;
  /** It is a feed, a bucket's listing or another file that lists others. */
  isList?: boolean;
  /** It is a page that is to be saved with its parts, which are asked for in the name of `holder`. */
  toCopy?: { title: string; authors?: string[]; holder: SourcePage; place?: string };
  /** It is a page of a crawl. `twin` is a link that gave just the same, and `isEcho` says that one gave its main text. */
  crawled?: Signs & { twin?: string; isEcho?: boolean };
  /** The extension that fits it, if it is one of the web's pictures. */
  picture?: string;
  /** Whether the bytes begin as compressed data does. */
  isPacked: boolean;
}

const SECRET =
  /^(set-cookie2?|cookie|(proxy-)?(authorization|authentication-info)|.*(token|api-?key|secret|session-?id))$/;

/** Secrets are dropped here, so that nothing downstream can store or export one. */
export function headerMap(pairs: Iterable<readonly [string, string]>): HeaderMap {
  const headers = new Map<string, string>();
  for (const [spelling, value] of pairs) {
    const name = spelling.toLowerCase();
    if (!SECRET.test(name)) headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }
  return Object.fromEntries(headers);
}

export function mediaType(headers: HeaderMap): string {
  return (headers['content-type'] ?? '').split(/[;,]/, 1).join().trim().toLowerCase();
}

export const isLabelledPage = (headers: HeaderMap): boolean =>
  /^(text\/html|application\/xhtml\+xml)$/.test(mediaType(headers));

/** Whether the browser unpacked the body, so that lengths, ranges and digests speak of other bytes than ours. */
export function wasDecoded(headers: HeaderMap): boolean {
  return /\b(gzip|deflate|br|zstd|dcb|dcz)\b/i.test(headers['content-encoding'] ?? '');
}

/** The size of the body as Mosey will hold it, if the reply says. */
export function statedLength(headers: HeaderMap): number | undefined {
  const length = headers['content-length'] ?? '';
  // A chunked body overrides the length (RFC 9112, 6.3).
  return /^\d+$/.test(length) && !wasDecoded(headers) && !headers['transfer-encoding'] ? Number(length) : undefined;
}

/** Whether the request after these redirects is a visit in a tab. */
export const isToBeDrawn = (redirects: readonly Hop[] = []): boolean => redirects.at(-1)?.named === 'drawing';

export const isAttachment = (headers: HeaderMap): boolean =>
  /^\s*attachment/i.test(headers['content-disposition'] ?? '');
