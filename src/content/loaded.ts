// What the tab has loaded, out of the browser's cache.
import { base64 } from '@scure/base';
import { MAX_COPY_BYTES, MAX_PART_BYTES, MAX_PARTS } from '../core/base/limits';
import type { Loaded } from '../core/copy/part';

/** As text, which is all that can be handed to the worker. */
export type Cached = Omit<Loaded, 'bytes'> & { base64: string };

const entries = (): PerformanceResourceTiming[] =>
  performance.getEntriesByType('resource') as PerformanceResourceTiming[];

export const loadedFonts = (): string[] =>
  entries().flatMap(({ name, contentType }) =>
    /\.(woff2?|ttf|otf)([?#]|$)/i.test(name) || /font/.test(contentType) ? name : [],
  );

/** The cache shows another origin's files only if they are open to all, as fonts must be. It asks anew for one that it has dropped. */
export async function fromCache(url: string): Promise<Response | undefined> {
  const isOwn = URL.parse(url)?.origin === location.origin;
  const how: RequestInit = isOwn
    ? { cache: 'only-if-cached', mode: 'same-origin' }
    : { cache: 'force-cache', credentials: 'omit' };
  const response = await fetch(url, { ...how, signal: AbortSignal.timeout(3000) }).catch(() => undefined);
  return response?.status === 200 ? response : undefined;
}

/** Its sheets, pictures and fonts, but for those that are `known`. */
export async function loadedParts(known: string[]): Promise<Cached[]> {
  const own = [
    ...Array.from(document.styleSheets, ({ href }) => href ?? ''),
    ...entries().flatMap(({ name, initiatorType }) =>
      /^(css|link|img|image|input|video)$/.test(initiatorType) && !/\.(m?js|mp4|webm)\b/.test(name) ? name : [],
    ),
    ...Array.from(document.images, ({ currentSrc }) => currentSrc),
  ].filter((url) => url.startsWith(`${location.origin}/`));
  const loaded: Cached[] = [];
  let room = MAX_COPY_BYTES;
  for (const asked of [...new Set([...loadedFonts(), ...own])]
    .filter((url) => !known.includes(url))
    .slice(0, 2 * MAX_PARTS)) {
    const response = await fromCache(asked);
    const type = response?.headers.get('content-type') ?? '';
    const blob = /html|script|^video/.test(type) ? undefined : await response?.blob().catch(() => undefined);
    if (!response || !blob || blob.size > Math.min(room, MAX_PART_BYTES)) continue;
    room -= blob.size;
    loaded.push({
      asked,
      url: response.url || asked,
      type,
      base64: base64.encode(new Uint8Array(await blob.arrayBuffer())),
    });
  }
  return loaded;
}
