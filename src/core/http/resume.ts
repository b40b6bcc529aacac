import { SECOND } from '../base/time';
import { urlName } from '../names/stated';
import { parseHttpDate } from './date';
import { isLabelledPage, statedLength, wasDecoded, type Hop } from './hop';

/** The validator for If-Range, if this reply can be resumed safely (RFC 9110, 13.1.5 and 8.8.2.2). */
export function strongValidator({ headers, at }: Hop): string | undefined {
  // A page is read as it arrives, so it must arrive from its start.
  if (wasDecoded(headers) || isLabelledPage(headers)) return undefined;
  if (headers.etag !== undefined) return /^"[^"]*"$/.test(headers.etag) ? headers.etag : undefined;
  // A file may change twice within the second that its date names, unless that second was long over.
  const modified = parseHttpDate(headers['last-modified'], at) ?? Infinity;
  const sent = parseHttpDate(headers.date, at) ?? -Infinity;
  return sent - modified >= 60 * SECOND ? headers['last-modified'] : undefined;
}

/**
 * The size of the whole file, if a 206 is all the rest of the very file that `first` began, from byte `held` on.
 * Servers that ignore If-Range exist, so the reply must bear the validator itself.
 */
export function continuedSize(first: Hop, held: number, rest: Hop): number | undefined {
  const [, from, to, size] = (/^bytes (\d+)-(\d+)\/(\d+)$/i.exec(rest.headers['content-range'] ?? '') ?? []).map(
    Number,
  );
  if (size === undefined || from !== held || to !== size - 1 || wasDecoded(rest.headers)) return undefined;
  if (size !== (statedLength(first.headers) ?? size)) return undefined;
  const name = first.headers.etag === undefined ? 'last-modified' : 'etag';
  return rest.headers[name] === first.headers[name] ? size : undefined;
}

/** The headers that ask `url` for the rest of what `first` began. A redirect on the way there gets none. */
export function rangeHeaders(first: Hop, held: number, url: string): Record<string, string> | undefined {
  const validator = strongValidator(first);
  // The rest of an address may change with each signature or mirror.
  if (validator === undefined || urlName(url) !== urlName(first.url)) return undefined;
  return { range: `bytes=${held}-`, 'if-range': validator };
}

/** Whether a reply holds only part of the file. Some servers say so in Content-Range under a 200. */
export function isPartial({ status, headers }: Hop): boolean {
  const [, from, to, size] = (/^\D*(\d+)-(\d+)\/(\d+|\*)/.exec(headers['content-range'] ?? '') ?? []).map(Number);
  return status === 206 || (status === 200 && to !== undefined && (from !== 0 || to + 1 < (size ?? 0)));
}
