export const PANEL_PAGE = '/src/ui/panel/index.html';

/** Opens the monitor beside the page. It must be called within a user's gesture, before any `await`. */
export function openPanel(windowId: number): void {
  chrome.sidePanel.open({ windowId }).catch(console.warn);
}
