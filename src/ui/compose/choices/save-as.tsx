import type { JSX } from 'preact';
import { FORMATS } from '../../../core/output/formats';
import { t } from '../../../words/catalog';
import { chosen, editDraft } from '../draft';

export function SaveAs(): JSX.Element {
  return (
    <div class="row">
      <label for="save-as">{t('saveAs')}</label>
      <select
        id="save-as"
        aria-describedby="save-as-hint"
        value={chosen('saveAs')}
        onChange={({ currentTarget }) => editDraft({ saveAs: currentTarget.value })}
      >
        <option value="">{t('saveAsFiles')}</option>
        {Object.entries(FORMATS).map(([name, { label }]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
