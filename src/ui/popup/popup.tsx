import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { ask } from '../../platform/ask';
import { openPanel } from '../../platform/panel';
import { t } from '../../words/catalog';
import { Composer } from '../compose/composer';
import { activeTab } from '../compose/scan';
import { Masthead } from '../shared/masthead';

/** Set when the page's menu opened the picker in a window of its own. */
const PICKED_TAB = Number(new URLSearchParams(location.search).get('tab')) || undefined;

export function Popup(): JSX.Element {
  const [windowId, setWindowId] = useState<number>();
  const [closedPage, setClosedPage] = useState(false);
  useEffect(() => void activeTab(PICKED_TAB).then((tab) => setWindowId(tab?.windowId)), []);

  const showPanel = (): void => {
    if (windowId !== undefined) openPanel(windowId);
  };
  async function clickMode(): Promise<void> {
    try {
      await ask('clickMode', { tabId: (await activeTab(PICKED_TAB))?.id ?? browser.tabs.TAB_ID_NONE });
      close();
    } catch {
      setClosedPage(true);
    }
  }

  return (
    <main class="stack">
      <Masthead title={t('name')}>
        <button type="button" class="quiet" title={t('clickModeHint')} onClick={() => void clickMode()}>
          {t('clickMode')}
        </button>
        <button type="button" class="quiet" onClick={showPanel}>
          {t('openPanel')}
        </button>
      </Masthead>
      {closedPage && (
        <p class="notice" role="alert">
          {t('closedPage')}
        </p>
      )}
      <Composer tabId={PICKED_TAB} onStart={showPanel} onStarted={() => PICKED_TAB && close()} />
    </main>
  );
}
