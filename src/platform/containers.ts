import type { Tabs } from 'webextension-polyfill';

/** Mosey's requests carry the cookies of Firefox's default container, which are not those of such a tab. */
export const isInContainer = (tab: Tabs.Tab | undefined): boolean =>
  (tab?.cookieStoreId ?? 'firefox-default') !== 'firefox-default';
