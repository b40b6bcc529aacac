import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ask, errorText } from '../../platform/messages/ask';
import { counted, t } from '../../words/catalog';
import { Notice } from '../shared/notice';
import { saveFile } from '../shared/save-file';

export function Backup({ onImported }: { onImported: () => void }): JSX.Element {
  const [message, setMessage] = useState('');
  async function read(input: HTMLInputElement): Promise<void> {
    const text = (await input.files?.[0]?.text()) ?? '';
    input.value = '';
    setMessage(await ask('importBackup', { text }).then((count) => counted('imported', count), errorText));
    onImported();
  }
  return (
    <section class="card stack">
      <h2>{t('headingBackup')}</h2>
      <p class="note">{t('backupHint')}</p>
      <div class="row wrap spaced">
        <button
          type="button"
          onClick={() => void ask('exportBackup', undefined).then((text) => saveFile(text, 'mosey.json'))}
        >
          {t('export')}
        </button>
        <label class="row wrap">
          {t('importBackup')}
          <input type="file" accept=".json" onChange={({ currentTarget }) => void read(currentTarget)} />
        </label>
      </div>
      {message && <Notice text={message} />}
    </section>
  );
}
