// Holds what belongs to a draft and is too large for the browser's memory: imported files, and long lists.
const CACHE = 'draft';

/** A cache takes only web addresses as keys. None is ever requested. */
const keyOf = (id: string): string => `https://draft.invalid/${id}`;

/** It stays at least until `release` is called, or this page or thread ends. */
export async function shelve(id: string, bytes: Blob): Promise<{ release: () => void }> {
  const [held, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  void navigator.locks.request(keyOf(id), () => (held.resolve(), released.promise));
  await held.promise;
  await (await caches.open(CACHE)).put(keyOf(id), new Response(bytes));
  return { release: released.resolve };
}

export const fromShelf = async (id: string): Promise<Blob | undefined> =>
  (await caches.match(keyOf(id), { cacheName: CACHE }))?.blob();

/** Drops all that no open page holds and that is not `wanted`. */
export async function tidyShelf(wanted: () => Promise<string[]>): Promise<void> {
  const cache = await caches.open(CACHE);
  const keys = await cache.keys();
  if (keys.length === 0) return;
  // In this order, as a page names what it wants before it lets go.
  const { held = [] } = await navigator.locks.query();
  const kept = new Set([...held.map(({ name }) => name), ...(await wanted()).map(keyOf)]);
  for (const key of keys) if (!kept.has(key.url)) await cache.delete(key);
}
