import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Tabs } from 'webextension-polyfill';
import { ask, errorText } from '../../platform/messages/ask';
import { order } from '../../platform/messages/orders';
import { openPanel } from '../../platform/panel';
import { t } from '../../words/catalog';
import { Composer } from '../compose/composer';
import { IS_DROPPED, PICKED_TAB } from '../compose/place';
import { Masthead } from '../shared/masthead';
import { Notice } from '../shared/notice';
import { SiteAccess } from '../shared/site-access';

export function Popup({ tab }: { tab: Tabs.Tab | undefined }): JSX.Element {
  const [message, setMessage] = useState('');
  const [isPaused, setPaused] = useState(false);
  useEffect(() => {
    void ask('status', { hosts: 0, batches: 0 }).then(({ isAllPaused }) => setPaused(isAllPaused), console.warn);
  }, []);

  const showPanel = (): void => {
    if (tab?.windowId !== undefined) openPanel(tab.windowId);
  };
  const clickMode = (): void =>
    void order('clickMode', { tabId: PICKED_TAB, windowId: tab?.windowId }).then(
      () => close(),
      (error: unknown) => setMessage(errorText(error)),
    );
  const resumeAll = (): void => void order('command', { on: 'all', action: 'resume' }).then(() => setPaused(false));

  return (
    <main>
      <Masthead title={t('name')}>
        <button type="button" class="quiet" title={t('clickModeHint')} onClick={clickMode}>
          {t('clickMode')}
        </button>
        <button type="button" class="quiet" onClick={showPanel}>
          {t('openPanel')}
        </button>
      </Masthead>
      <SiteAccess />
      {message && <Notice urgent text={message} />}
      {isPaused && (
        <Notice text={t('allPaused')}>
          <button type="button" onClick={resumeAll}>
            {t('menu_resumeAll')}
          </button>
        </Notice>
      )}
      <Composer
        openedOn={tab}
        tabId={PICKED_TAB}
        onStart={showPanel}
        onStarted={(mustStay) => (IS_DROPPED || (PICKED_TAB && !mustStay)) && close()}
      />
    </main>
  );
}
