import browser from 'webextension-polyfill';
import { IS_FIREFOX } from './is-firefox';

export const PANEL_PAGE = '/src/ui/panel/index.html';
/** The browser's own page, where an extension may open it. */
export const DOWNLOAD_SETTINGS = IS_FIREFOX ? undefined : 'chrome://settings/downloads';

/** Opens the monitor beside the page. It must be called within a user's gesture, before any `await`. */
export function openPanel(windowId: number): void {
  (IS_FIREFOX ? browser.sidebarAction.open() : chrome.sidePanel.open({ windowId })).catch(console.warn);
}
