import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EXPORT_ENDINGS, type ExportFormat } from '../../../core/lists/export-formats';
import type { BatchRow } from '../../../core/view/batch-rows';
import { ask } from '../../../platform/messages/ask';
import type { RequestOf } from '../../../protocol';
import { t } from '../../../words/catalog';
import { saveFile } from '../../shared/save-file';
import { Action } from '../../shared/action';
import { act } from '../state';

type Which = RequestOf<'export'>['which'];

export function Export({ batch }: { batch: BatchRow }): JSX.Element {
  const [which, setWhich] = useState<Which>('all');
  const [format, setFormat] = useState<ExportFormat>('text');
  const name = `${batch.folder.split('/').at(-1) || 'links'}-${which}.${EXPORT_ENDINGS[format]}`;
  return (
    <details>
      <summary>{t('export')}</summary>
      <div class="row wrap disclosed">
        <select
          aria-label={t('exportWhich')}
          value={which}
          onChange={({ currentTarget }) => setWhich(currentTarget.value as Which)}
        >
          {(['all', 'failed', 'remaining'] as const).map((one) => (
            <option key={one} value={one}>
              {t(`which_${one}`)}
            </option>
          ))}
        </select>
        <select
          aria-label={t('exportFormat')}
          value={format}
          onChange={({ currentTarget }) => setFormat(currentTarget.value as ExportFormat)}
        >
          {(Object.keys(EXPORT_ENDINGS) as ExportFormat[]).map((one) => (
            <option key={one} value={one}>
              {t(`format_${one}`)}
            </option>
          ))}
        </select>
        <Action
          verb="exportLinks"
          onClick={() => act(ask('export', { batch: batch.id, which, format }).then((blob) => saveFile(blob, name)))}
        />
        <Action verb="exportReceipts" onClick={() => act(ask('receipts', { batch: batch.id }))} />
      </div>
    </details>
  );
}
