import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../../words/catalog';
import { IconButton } from '../shared/icon';
import { Masthead } from '../shared/masthead';
import { Alerts } from './alerts';
import { Batches } from './batches';
import { Events } from './events';
import { Hosts } from './hosts';
import { status, watch } from './state';

export function Panel(): JSX.Element {
  useLayoutEffect(watch, []);
  const current = status.value;
  return (
    <main class="stack">
      <Masthead title={t('name')}>
        <IconButton
          icon="tab"
          label={t('openInTab')}
          onClick={() => void browser.tabs.create({ url: location.href })}
        />
        <IconButton icon="options" label={t('options')} onClick={() => void browser.runtime.openOptionsPage()} />
      </Masthead>
      <Alerts status={current} />
      {current?.batchCount === 0 && (
        <section class="card stack empty">
          <h2>{t('emptyTitle')}</h2>
          <p>{t('emptyPaste')}</p>
          <p>{t('emptyClick')}</p>
        </section>
      )}
      {current && current.batchCount > 0 && (
        <div class="sections">
          <Hosts status={current} />
          <Batches status={current} />
          <Events events={current.events} />
        </div>
      )}
    </main>
  );
}
