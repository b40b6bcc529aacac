export const PANEL_PAGE = '/src/ui/panel/index.html';
/** The browser's own page, where an extension may open it. */
export const DOWNLOAD_SETTINGS: string | undefined = 'chrome://settings/downloads';

/** Opens the monitor beside the page. It must be called within a user's gesture, before any `await`. */
export function openPanel(windowId: number): void {
  chrome.sidePanel.open({ windowId }).catch(console.warn);
}
