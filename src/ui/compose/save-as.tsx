import type { JSX } from 'preact';
import { t } from '../../words/catalog';
import { draft, editDraft } from './draft';

const CHOICES = [undefined, 'zip', 'warc'] as const;

export function SaveAs(): JSX.Element {
  return (
    <div class="row">
      <label for="save-as">{t('saveAs')}</label>
      <select
        id="save-as"
        value={draft.value.saveAs ?? 'files'}
        onChange={({ currentTarget }) => editDraft({ saveAs: CHOICES[currentTarget.selectedIndex] })}
      >
        {CHOICES.map((choice) => choice ?? ('files' as const)).map((choice) => (
          <option key={choice} value={choice}>
            {t(`saveAs_${choice}`)}
          </option>
        ))}
      </select>
    </div>
  );
}
