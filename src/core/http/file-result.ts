import { mediaType, type Capture } from './hop';

export interface SavedFile {
  /** Inside Downloads, as the browser really named it. */
  path: string;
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
  asIs?: boolean;
}

export function fileResult(
  { size, sha256, redirects, reply }: Capture,
  { path }: SavedFile,
  asIs?: boolean,
): FileResult {
  const { url, status, headers, at: fetchedAt } = reply;
  const { etag, 'last-modified': lastModified } = headers;
  const link = redirects[0]?.url ?? url;
  const via = redirects.length > 1 ? redirects.slice(1).map((hop) => hop.url) : undefined;
  return {
    path,
    link,
    url,
    via,
    size,
    sha256,
    status,
    type: mediaType(headers),
    etag,
    lastModified,
    fetchedAt,
    asIs,
  };
}
