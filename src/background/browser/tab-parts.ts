import { base64 } from '@scure/base';
import { callInPage } from '../../content/inject';
import { partsInMhtml } from '../../core/copy/mhtml';
import type { Loaded } from '../../core/copy/part';
import { IS_FIREFOX } from '../../platform/is-firefox';

/** Chrome may delete the blob's file before it has been read, most often the first time. */
const TRIES = 4;

async function inMemory(tabId: number): Promise<Loaded[]> {
  for (let tries = 0; !IS_FIREFOX && tries < TRIES; tries++) {
    const mhtml = await (await chrome.pageCapture.saveAsMHTML({ tabId }))?.text().catch(() => undefined);
    if (mhtml !== undefined) return partsInMhtml(mhtml);
  }
  return [];
}

/** The parts that a tab has loaded, as far as the browser gives them up. The rest are fetched. The later of two counts. */
export async function partsOfTab(tabId: number): Promise<Loaded[]> {
  const held = await inMemory(tabId).catch(() => []);
  // The cache has a sheet as it was served.
  const known = held.flatMap(({ asked, type }) => (type === 'text/css' ? [] : asked));
  const [frame] = await callInPage({ tabId, frameIds: [0] }, 'loadedParts', known).catch(() => []);
  return [
    ...held,
    ...(frame?.result ?? []).map(({ base64: text, ...part }) => ({ ...part, bytes: base64.decode(text) })),
  ];
}
