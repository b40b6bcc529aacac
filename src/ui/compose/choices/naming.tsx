import type { JSX } from 'preact';
import { PRESETS } from '../../../core/names/presets';
import { TOKENS } from '../../../core/output/template';
import { t } from '../../../words/catalog';
import { chosen, editDraft } from '../draft';

/** How files are named inside the folder. */
export function Naming({ unknownToken }: { unknownToken: string | undefined }): JSX.Element {
  const typed = chosen('template');
  return (
    <div>
      <div class="row">
        <label for="names">{t('names')}</label>
        <select
          id="names"
          value={Object.values(PRESETS).includes(typed) ? typed : ''}
          onChange={({ currentTarget }) => editDraft({ template: currentTarget.value })}
        >
          {Object.entries(PRESETS).map(([name, preset]) => (
            <option key={name} value={preset}>
              {t(`preset_${name as keyof typeof PRESETS}`)}
            </option>
          ))}
          <option value="" hidden>
            {t('preset_own')}
          </option>
        </select>
        <input
          class="grow"
          aria-label={t('template')}
          aria-invalid={unknownToken !== undefined}
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => editDraft({ template: currentTarget.value })}
        />
      </div>
      <p class={unknownToken ? 'note error' : 'note'}>
        {unknownToken && t('unknownToken', unknownToken)} {t('tokens', TOKENS.map((token) => `{${token}}`).join(' '))}
      </p>
    </div>
  );
}
