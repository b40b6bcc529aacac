import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../../words/catalog';
import { Action } from './action';
import { downloadOf } from './show-in-folder';
import { useAnswer } from './use-answer';

/** The browser warns of this permission, so it is asked for only when it is first needed. */
const OPENING = { permissions: ['downloads.open' as const] };

/** Opens a file in Downloads, or says why it cannot. */
export function OpenFile({ path, target }: { path: string; target: string }): JSX.Element {
  // Firefox opens a file only within the click itself, so it is looked up before.
  const download = useAnswer(() => downloadOf(path), [path]);
  const [why, setWhy] = useState<{ path: string; text: string }>();
  const say = (key: 'fileUnlisted' | 'fileMoved' | 'fileNotOpened'): void =>
    setWhy({ path, text: t(key, download?.filename ?? path) });
  const open = async (): Promise<void> => {
    if (!download?.exists) return say(download ? 'fileMoved' : 'fileUnlisted');
    const asked = browser.permissions.request(OPENING);
    if (!('open' in browser.downloads)) await asked;
    await browser.downloads.open(download.id);
    setWhy(undefined);
  };
  return (
    <>
      <Action verb="openCopy" target={target} onClick={() => void open().catch(() => say('fileNotOpened'))} />
      {why?.path === path && (
        <p class="note whole-row" role="status">
          {why.text}
        </p>
      )}
    </>
  );
}
