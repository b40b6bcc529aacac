import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Tabs } from 'webextension-polyfill';
import { httpUrl } from '../../core/url/address';
import { withoutLikelySecrets } from '../../core/url/secrets';
import { libraryAddress } from '../../platform/library-page';
import { ask, errorText } from '../../platform/messages/ask';
import { order } from '../../platform/messages/orders';
import { openPanel } from '../../platform/panel';
import { t } from '../../words/catalog';
import { formatDay } from '../../words/units';
import { Composer } from '../compose/composer';
import { IS_DROPPED, PICKED_TAB } from '../compose/place';
import { LibraryLink } from '../shared/library-link';
import { Masthead } from '../shared/masthead';
import { Notice } from '../shared/notice';
import { SiteAccess } from '../shared/site-access';
import { useAnswer } from '../shared/use-answer';

export function Popup({ tab }: { tab: Tabs.Tab | undefined }): JSX.Element {
  const [message, setMessage] = useState('');
  const [isPaused, setPaused] = useState(false);
  useEffect(() => {
    void ask('status', { hosts: 0, batches: 0 }).then(({ isAllPaused }) => setPaused(isAllPaused), console.warn);
  }, []);

  const url = httpUrl(tab?.url ?? '')?.href ?? '';
  const [savedAt = 0] = useAnswer(async () => (url ? ask('savedAt', { urls: [url] }) : []), [url]) ?? [];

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
        <LibraryLink />
        <button type="button" class="quiet" onClick={showPanel}>
          {t('openPanel')}
        </button>
      </Masthead>
      <SiteAccess />
      {savedAt > 0 && (
        <p class="note saved-on">
          <a
            href={libraryAddress({ search: `"${withoutLikelySecrets(url).replace(/^https?:\/\/(www\.)?|#.*/g, '')}"` })}
            target="_blank"
          >
            {t('youSavedThis', formatDay(savedAt))}
          </a>
        </p>
      )}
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
