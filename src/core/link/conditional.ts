import type { FileResult } from './file-result';

/** The headers that ask `url` whether a file saved from it has changed. Validators hold only for their own address. */
export function conditionalHeaders(
  { url: before, etag, lastModified }: FileResult,
  url: string,
): Record<string, string> | undefined {
  // A signature in the query changes each time, and a tag is specific enough to survive that; a date is not.
  if (etag !== undefined && before.split('?', 1).join() === url.split('?', 1).join()) return { 'if-none-match': etag };
  return lastModified !== undefined && before === url ? { 'if-modified-since': lastModified } : undefined;
}
