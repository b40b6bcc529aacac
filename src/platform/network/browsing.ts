import browser, { type Tabs } from 'webextension-polyfill';
import { WEB } from './site-access';

/** Reports each address that the user opens or turns to, until the result is called. */
export function watchBrowsing(opened: (url: string) => void): () => void {
  const requested = ({ url }: { url: string }): void => opened(url);
  const activated = ({ tabId }: Tabs.OnActivatedActiveInfoType): void =>
    void browser.tabs.get(tabId).then(({ url = '' }) => opened(url), console.warn);
  browser.webRequest.onBeforeRequest.addListener(requested, { urls: WEB, types: ['main_frame'] });
  browser.tabs.onActivated.addListener(activated);
  return () => {
    browser.webRequest.onBeforeRequest.removeListener(requested);
    browser.tabs.onActivated.removeListener(activated);
  };
}
