import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { Action } from './action';
import { downloadOf, showInFolder } from './show-in-folder';
import { act } from './state';
import { useAnswer } from './use-answer';

/** The browser warns of this permission, so it is asked for only when it is first needed. */
const OPENING = { permissions: ['downloads.open' as const] };

/** Opens a file in Downloads, or where the browser will not, shows it in its folder. */
export function OpenFile({ path, target }: { path: string; target: string }): JSX.Element {
  // Firefox opens a file only within the click itself, so all is looked up before.
  const download = useAnswer(() => downloadOf(path), [path]);
  const open = async (): Promise<void> => {
    const asked = browser.permissions.request(OPENING);
    if (!('open' in browser.downloads)) await asked;
    await browser.downloads.open(download?.id ?? -1);
  };
  return <Action verb="openCopy" target={target} onClick={() => act(open().catch(() => showInFolder(path)))} />;
}
