import { useEffect, useRef, useState } from 'preact/hooks';
import { callInPage } from '../../../content/inject';
import { SECOND } from '../../../core/base/time';
import { isPicture } from '../../../core/lists/found';
import { hostOf, httpUrl, isLocal } from '../../../core/url/address';
import { ask } from '../../../platform/messages/ask';
import { sleep } from '../../../platform/sleep';
import type { Pickable } from './scan';

/** Scrolling past a row is not worth a look into the page. */
const SETTLE_MS = 120;
/** The pace of a page's parts, one request at a time. */
const FETCH = { gapMs: 100, timeoutMs: 5 * SECOND };

/**
 * Pictures for the rows in view, drawn from what their pages have already loaded. The browser lets no extension read
 * those of another origin, so with `mayFetch` they are asked for again, without cookies, until their host says no.
 */
export function useThumbnails(inView: Pickable[], mayFetch: boolean): Map<string, string | undefined> {
  const [pictures, setPictures] = useState(new Map<string, string | undefined>());
  const { current: fetching } = useRef({
    addresses: new Map<string, string>(),
    refusing: new Set<string>(),
    isBusy: false,
    inView,
  });
  fetching.inView = mayFetch ? inView : [];
  const missing = inView.filter(({ key }) => !pictures.has(key));

  useEffect(() => {
    const timer = setTimeout(() => {
      const frames = Map.groupBy(missing, ({ tabId, frameId }) => `${tabId} ${frameId}`).values();
      void Promise.all(Array.from(frames, draw)).then(fetchRest);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [inView.map(({ key }) => key).join(), mayFetch]);

  async function draw(rows: Pickable[]): Promise<void> {
    const { tabId = 0, frameId = 0 } = rows[0] ?? {};
    const urls = rows.map(({ link }) => link.url);
    const [frame] = await callInPage({ tabId, frameIds: [frameId] }, 'thumbnails', urls).catch(() => []);
    const drawn = rows.map((row, nth) => {
      const given = frame?.result[nth] ?? '';
      if (isPicture(row) && mayBeFetched(given, row)) fetching.addresses.set(row.key, given);
      // Anything but a data address would make a request.
      return [row.key, given.startsWith('data:image/') ? given : undefined] as const;
    });
    setPictures((known) => new Map([...known, ...drawn]));
  }

  async function fetchRest(): Promise<void> {
    const { addresses, refusing } = fetching;
    const key = fetching.inView.find((row) => addresses.has(row.key))?.key;
    if (key === undefined || fetching.isBusy) return;
    const url = addresses.get(key) ?? '';
    addresses.delete(key);
    fetching.isBusy = true;
    if (!refusing.has(hostOf(url)) && (await ask('isAtEase', { host: hostOf(url) }))) {
      const picture = await fetchPicture(url).catch(() => void refusing.add(hostOf(url)));
      setPictures((known) => new Map(known).set(key, picture));
      await sleep(FETCH.gapMs);
    }
    fetching.isBusy = false;
    return fetchRest();
  }
  return pictures;
}

function mayBeFetched(address: string, { link }: Pickable): boolean {
  const [url, page] = [httpUrl(address), httpUrl(link.page?.url ?? '')];
  return url !== undefined && page !== undefined && (!isLocal(hostOf(url)) || isLocal(hostOf(page)));
}

async function fetchPicture(url: string): Promise<string | undefined> {
  const reply = await fetch(url, {
    credentials: 'omit',
    redirect: 'manual',
    signal: AbortSignal.timeout(FETCH.timeoutMs),
  });
  if (reply.status >= 400 && reply.status !== 404) throw new Error(`Refused with ${reply.status}`);
  const bytes = await reply.blob();
  return bytes.type.startsWith('image/') && !bytes.type.includes('svg') ? URL.createObjectURL(bytes) : undefined;
}
