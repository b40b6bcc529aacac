// The extension's side of the content script.
import browser from 'webextension-polyfill';
import type { PageApi } from './api';
import script from './page?iife';

/** Firefox would look for a relative path beside the calling page. */
const SCRIPT_PATH = script.replace(/^\/?/, '/');

type Answer<Name extends keyof PageApi> = { frameId: number; result: Awaited<ReturnType<PageApi[Name]>> };

/** Calls the script in these frames, or in all of a tab's, putting it there first. Rejects on a page that is closed to extensions. */
export async function callInPage<Name extends keyof PageApi>(
  where: { tabId: number; frameIds?: number[] },
  name: Name,
  ...args: Parameters<PageApi[Name]>
): Promise<Answer<Name>[]> {
  const target = where.frameIds ? where : { ...where, allFrames: true };
  // Otherwise one frame that never finishes loading would hold up all.
  await browser.scripting.executeScript({ target, files: [SCRIPT_PATH], injectImmediately: true });
  const answers = await browser.scripting.executeScript({
    target,
    injectImmediately: true,
    args: [name, args],
    func: (method: Name, values: unknown[]): unknown =>
      (globalThis.mosey?.[method] as ((...all: unknown[]) => unknown) | undefined)?.(...values),
  });
  return answers as Answer<Name>[];
}
