import type { JSX } from 'preact';
import { t } from '../../../words/catalog';
import { settings, updateSettings } from '../../shared/settings';
import { chosen } from '../draft';

/** Offered while the format or the names differ from the user's default. */
export function MakeDefault(): JSX.Element | null {
  const [saveAs, template, current] = [chosen('saveAs'), chosen('template'), settings.value];
  if (!current || (saveAs === current.saveAs && template === current.template)) return null;
  return (
    <div class="row wrap">
      <p class="note grow folder">{t('onlyThisBatch')}</p>
      <button type="button" class="quiet" onClick={() => void updateSettings({ saveAs, template })}>
        {t('makeDefault')}
      </button>
    </div>
  );
}
