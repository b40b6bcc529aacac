import { isAttachment, mediaType, type Capture, type Hop } from '../http/hop';
import type { Citation } from '../page/citation';
import type { Signs } from '../page/trace';
import { routeOf } from '../url/route';
import type { Content } from './content';
import type { PartsReport } from './parts-report';

export interface SavedFile {
  /** Inside Downloads, as the browser really named it. */
  path: string;
  /** Those of its link. */
  identity?: string;
  stamp?: string;
  /** What its link says of it. */
  label?: { title?: string; authors?: string[] };
  /** Its earlier versions, oldest first. */
  older?: Version[];
}

export type Version = Pick<FileResult, 'path' | 'sha256' | 'size' | 'fetchedAt'>;

/** What was made of a page and its parts. */
export interface CopyResult {
  size: number;
  sha256: string;
  content: Content;
  needsScripts: boolean;
  parts: PartsReport;
}

/** What is remembered of a capture once its bytes are on disk. */
export interface FileResult extends SavedFile {
  link: string;
  /** The last hop's. */
  url: string;
  /** The pages and redirects between the two. */
  via?: string[];
  size: number;
  sha256: string;
  type: string;
  status: number;
  etag?: string;
  lastModified?: string;
  /** By the system clock. */
  fetchedAt: number;
  /** Verify has found that it is not as it was saved, and the user wants it fetched again. */
  isDamaged?: boolean;
  asIs?: boolean;
  isAttachment?: boolean;
  /** What the pages on the way said of it. */
  citation?: Citation;
  /** It is a web archive's copy, taken on this day. */
  archivedOn?: string;
  /** For a copy, whose size and checksum stand above. One by release 0.2 has no `content`. */
  copy?: { servedSha256: string; content?: Content; parts: PartsReport; title?: string; authors?: string[] };
  /** For a page of a crawl. */
  signs?: Signs;
}

export const citationIn = (redirects: Hop[]): Citation | undefined =>
  redirects.findLast(({ citation }) => citation)?.citation;

export function fileResult(
  { size, sha256, redirects, reply, toCopy, crawled }: Capture,
  { path, identity, stamp, label, older }: SavedFile,
  { asIs, copy }: { asIs?: boolean; copy?: CopyResult } = {},
): FileResult {
  const { url, status, headers, at: fetchedAt } = reply;
  const { etag, 'last-modified': lastModified } = headers;
  const link = redirects[0] ? redirects[0].url + routeOf(url) : url;
  const via = redirects.length > 1 ? redirects.slice(1).flatMap((hop) => (hop.url === url ? [] : hop.url)) : undefined;
  return {
    path,
    identity,
    stamp,
    label,
    older,
    link,
    url,
    via,
    size: copy?.size ?? size,
    sha256: copy?.sha256 ?? sha256,
    copy: copy && {
      servedSha256: sha256,
      content: copy.content,
      parts: copy.parts,
      title: toCopy?.title,
      authors: toCopy?.authors,
    },
    signs: crawled && { main: crawled.main, whole: crawled.whole },
    status,
    type: mediaType(headers),
    etag,
    lastModified,
    fetchedAt,
    citation: citationIn(redirects),
    archivedOn: redirects.some(({ list }) => list?.reader === 'wayback')
      ? /\/web\/(\d{4})(\d\d)(\d\d)/.exec(url)?.slice(1).join('-')
      : undefined,
    asIs,
    isAttachment: isAttachment(headers) || undefined,
  };
}

export function serverDateOf({ lastModified = '' }: Pick<FileResult, 'lastModified'>): number | undefined {
  const at = Date.parse(lastModified);
  return Number.isNaN(at) ? undefined : at;
}

/** The date that a file is given, where it can be. */
export const dateOf = (file: Pick<FileResult, 'lastModified' | 'fetchedAt'>): number =>
  serverDateOf(file) ?? file.fetchedAt;
