import { DAY, SECOND } from '../base/time';
import type { Hop } from '../http/hop';
import type { FileResult } from './file-result';

export type Validators = Pick<FileResult, 'url' | 'etag' | 'lastModified'>;

export const validatorsOf = ({ url, headers }: Hop): Validators => ({
  url,
  etag: headers.etag,
  lastModified: headers['last-modified'],
});

/** The headers that ask `url` whether a file saved from it has changed. Validators hold only for their own address. */
export function conditionalHeaders(
  { url: before, etag, lastModified }: Validators,
  url: string,
): Record<string, string> | undefined {
  // A signature in the query changes each time, and a tag is specific enough to survive that; a date is not.
  if (etag !== undefined && before.split('?', 1).join() === url.split('?', 1).join()) return { 'if-none-match': etag };
  return lastModified !== undefined && before === url ? { 'if-modified-since': lastModified } : undefined;
}

/** A server that says "a year" may still be wrong, so it is believed for a month at most. */
export function freshUntil({ at, headers }: Hop): number | undefined {
  const control = headers['cache-control'] ?? '';
  const seconds = /no-cache|no-store/.test(control) ? 0 : Number(/(?:^|[ ,])max-age=(\d+)/.exec(control)?.[1] ?? 0);
  return seconds > 0 ? at + Math.min(seconds * SECOND, 30 * DAY) : undefined;
}
