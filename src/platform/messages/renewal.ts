// A browser keeps running the worker that it has stored when an unpacked extension's files change.
import browser from 'webextension-polyfill';
import { MINUTE } from '../../core/base/time';
import type { Message } from '../../protocol';

declare const BUILD_ID: string;

interface Note {
  renewal?: { at: number; reopen?: string };
}

const ASKED: Message<'build'> = { name: 'build', request: undefined };
const area = browser.storage.local;

export const thisBuild = (): string => BUILD_ID;

/** For each page: restarts Mosey if its worker is of another build. One of 0.1 or 0.2 does not know the question. */
export async function renewStaleWorker(): Promise<void> {
  // Nor can a worker open a store that a later build has written.
  const isUnknown = (error: unknown): boolean => /not a function|requested version/.test(String(error));
  const isStale = await browser.runtime.sendMessage(ASKED).then((build) => build !== BUILD_ID, isUnknown);
  if (!isStale) return;
  const { renewal } = (await area.get('renewal')) as Note;
  // If it has not helped, doing it again and again would only close each page that the user opens.
  if (renewal && Math.abs(Date.now() - renewal.at) < MINUTE) return;
  await area.set({ renewal: { at: Date.now(), reopen: location.href } } satisfies Note);
  browser.runtime.reload();
}

/** For the worker: the restart has closed the page that asked for it. */
export async function reopenAfterRenewal(): Promise<void> {
  const { renewal } = (await area.get('renewal')) as Note;
  if (!renewal?.reopen) return;
  await area.set({ renewal: { at: renewal.at } } satisfies Note);
  await browser.tabs.create({ url: renewal.reopen });
}
