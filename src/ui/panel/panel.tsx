import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../../words/catalog';
import { Composer } from '../compose/composer';
import { IconButton } from '../shared/icon';
import { LibraryLink } from '../shared/library-link';
import { Masthead } from '../shared/masthead';
import { Action } from '../shared/action';
import { Alerts } from './alerts';
import { keepFocus } from './keep-focus';
import { Sections } from './sections';
import { order, status, watch } from './state';

export function Panel(): JSX.Element {
  useLayoutEffect(watch, []);
  useLayoutEffect(keepFocus, []);
  const [adding, setAdding] = useState(false);
  const current = status.value;
  const toggle = current?.isAllPaused ? 'resume' : 'pause';
  return (
    <main class="stack">
      <Masthead title={t('name')}>
        {current && (current.isAllPaused || current.linksLeft > 0) && (
          <Action verb={`menu_${toggle}All`} onClick={() => order({ on: 'all', action: toggle })} />
        )}
        <button type="button" class="quiet" aria-expanded={adding} onClick={() => setAdding(!adding)}>
          {t('addLinks')}
        </button>
        <LibraryLink />
        <IconButton
          icon="tab"
          label={t('openInTab')}
          onClick={() => void browser.tabs.create({ url: location.href })}
        />
        <IconButton icon="options" label={t('options')} onClick={() => void browser.runtime.openOptionsPage()} />
      </Masthead>
      <Alerts status={current} />
      {adding && (
        <section class="card adding" aria-label={t('addLinks')}>
          <Composer onStarted={() => setAdding(false)} />
        </section>
      )}
      {current && <Sections status={current} />}
    </main>
  );
}
