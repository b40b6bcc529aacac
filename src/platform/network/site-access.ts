import browser from 'webextension-polyfill';

export const WEB = ['http://*/*', 'https://*/*'];

/** Both browsers let the user take it away. Any link can redirect to any site, so a part of it is not enough. */
export const hasSiteAccess = (): Promise<boolean> => browser.permissions.contains({ origins: WEB });

/** It must be called within a user's gesture. */
export const requestSiteAccess = (): Promise<boolean> => browser.permissions.request({ origins: WEB });

export function onSiteAccessChange(listener: () => void): void {
  browser.permissions.onAdded.addListener(listener);
  browser.permissions.onRemoved.addListener(listener);
}
