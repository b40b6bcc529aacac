import type { Tabs } from 'webextension-polyfill';
import { IS_FIREFOX } from '../is-firefox';

/** The Firefox container that a tab is in, if it is in one. */
export const containerOf = (tab: Tabs.Tab | undefined): string | undefined =>
  IS_FIREFOX && tab?.cookieStoreId !== 'firefox-default' ? tab?.cookieStoreId : undefined;

/** For opening a tab or a window. */
export const inContainer = (container: string | undefined): { cookieStoreId?: string } =>
  container === undefined ? {} : { cookieStoreId: container };
