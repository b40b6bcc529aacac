import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { errorText } from '../../../platform/messages/ask';
import { order } from '../../../platform/messages/orders';
import type { ReplyOf } from '../../../protocol';
import { counted, line, t } from '../../../words/catalog';
import { Notice } from '../../shared/notice';
import type { Whole } from '../source';
import type { Harvest } from './scan';

/** The open page as one address, with what Mosey will make of it. */
export function WholePage({ as, page, onPick }: { as: Whole; page: Harvest; onPick: () => void }): JSX.Element {
  const { tabId, title, url, candidates } = page;
  const [selectedTabs, setSelectedTabs] = useState(1);
  const [said, setSaid] = useState('');
  useEffect(() => {
    void browser.tabs
      .get(tabId)
      .then(({ windowId }) => browser.tabs.query({ windowId, highlighted: true }))
      .then(({ length }) => setSelectedTabs(length));
  }, [tabId]);

  const describe = ({ count, closed }: ReplyOf<'archiveTabs'>): string =>
    line(
      counted('tabsQueued', count),
      closed.length > 0 && `${counted('closedTabs', closed.length)}: ${closed.join(', ')}`,
    );
  const archive = (which: 'selected' | 'all') => (): void =>
    void order('archiveTabs', { tabId, which }).then(describe, errorText).then(setSaid);

  return (
    <>
      <div class="card offer">
        <h2 class="clip">{title || url}</h2>
        <p class="note clip">{url}</p>
        <p>{as.is === 'record' ? t('offer_record', as.service) : t(`offer_${as.is}`)}</p>
      </div>
      <div class="row wrap">
        {candidates.length > 0 && (
          <button type="button" class="quiet" onClick={onPick}>
            {t('pickInstead')}
          </button>
        )}
        {selectedTabs > 1 && (
          <button type="button" class="quiet" onClick={archive('selected')}>
            {t('archiveSelectedTabs', selectedTabs)}
          </button>
        )}
        <button type="button" class="quiet" onClick={archive('all')}>
          {t('menu_archiveAllTabs')}
        </button>
      </div>
      {said && <Notice text={said} />}
    </>
  );
}
