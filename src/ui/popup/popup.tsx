import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { defaultFolder } from '../../core/names/folder';
import { openPanel } from '../../platform/panel';
import { counted, t } from '../../words/catalog';
import { ask, errorText } from '../shared/ask';
import { Masthead } from '../shared/masthead';
import { settings, settingsError, updateSettings } from '../shared/settings';
import { draft, editDraft, loadDraft } from './draft';
import { FolderField } from './folder-field';
import { Limits } from './limits';
import { Summary } from './summary';
import { useReading } from './use-reading';

export function Popup(): JSX.Element {
  const [windowId, setWindowId] = useState<number>();
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState('');
  useEffect(() => {
    void loadDraft();
    void updateSettings();
    void browser.windows.getCurrent().then(({ id }) => setWindowId(id));
  }, []);

  const { text, folder: typedFolder } = draft.value;
  const { reading, stale } = useReading(text);
  const ready = reading && 'list' in reading && reading.summary.links > 0 ? reading : undefined;
  const folder = typedFolder ?? defaultFolder(ready?.summary.commonestHost ?? '');
  const showPanel = (): void => {
    if (windowId !== undefined) openPanel(windowId);
  };

  async function start(): Promise<void> {
    if (!ready || stale || starting) return;
    setStarting(true);
    const started = ask('start', { list: ready.list, options: { folder } });
    showPanel();
    try {
      await started;
      editDraft({ text: '', folder: undefined });
      setError('');
    } catch (failure) {
      setError(t('startFailed', errorText(failure)));
    }
    setStarting(false);
  }

  return (
    <main class="stack">
      <Masthead title={t('name')}>
        <button type="button" class="quiet" onClick={showPanel}>
          {t('openPanel')}
        </button>
      </Masthead>
      <div class="tabs" role="tablist" aria-label={t('tabsLabel')}>
        <button type="button" role="tab" aria-selected>
          {t('tabPaste')}
        </button>
      </div>
      <form
        class="stack"
        aria-busy={stale || starting}
        onSubmit={(event) => {
          event.preventDefault();
          void start();
        }}
      >
        <textarea
          aria-label={t('fieldLinks')}
          placeholder={t('fieldLinksHint')}
          rows={7}
          wrap="off"
          spellcheck={false}
          autofocus
          value={text}
          onInput={({ currentTarget }) => editDraft({ text: currentTarget.value })}
        />
        <Summary reading={reading} />
        <FolderField value={folder} onInput={(typed) => editDraft({ folder: typed })} />
        {settings.value && <Limits settings={settings.value} />}
        {(error || settingsError.value) && (
          <p class="notice urgent" role="alert">
            {error || settingsError.value}
          </p>
        )}
        <button class="primary" disabled={!ready || stale || starting}>
          {starting ? t('starting') : ready ? t('downloadCount', counted('links', ready.summary.links)) : t('download')}
        </button>
      </form>
    </main>
  );
}
