import { IS_FIREFOX } from './is-firefox';

async function capture(tabId: number): Promise<string> {
  const read = async (): Promise<string> => (await chrome.pageCapture.saveAsMHTML({ tabId }))?.text() ?? '';
  // The first capture after the browser has started is often unreadable.
  return read().catch(read);
}

/** Gives a tab as MHTML, where the browser can. */
export const capturePage = IS_FIREFOX ? undefined : capture;
