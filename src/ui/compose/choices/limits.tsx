import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { DEFAULTS, type Settings } from '../../../core/settings/settings';
import { counted, line, t } from '../../../words/catalog';
import { formatSetting, SettingField, type FieldName } from '../../shared/setting-field';

const FIELDS: FieldName[] = ['downloadsAtOnce', 'minGapMs', 'requestsPerSecond', 'burst', 'atOncePerHost'];
const LIMITS = Object.keys(DEFAULTS).filter(
  (name) =>
    ![
      'rules',
      'saveAs',
      'template',
      'notify',
      'keepAwake',
      'hideDownloads',
      'receipts',
      'keepText',
      'warnOfPublishers',
    ].includes(name),
) as FieldName[];

/** Enter in a field would send the form. It only sets the limit. */
function keepFromStarting(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event('change'));
}

/** The usual limits behind one disclosure, which names every value that is not the default even when closed. */
export function Limits({ settings }: { settings: Settings }): JSX.Element {
  const changed = LIMITS.filter((name) => settings[name] !== DEFAULTS[name]);
  return (
    // A closed field could not show why the form was not sent.
    <details onInvalidCapture={({ currentTarget }) => (currentTarget.open = true)} onKeyDown={keepFromStarting}>
      <summary>
        {t('limits')}{' '}
        <span class="note">
          {line(
            ...changed.map((name) => t('limitValue', t(`setting_${name}`), formatSetting(name, settings))),
            settings.rules.length > 0 && counted('rules', settings.rules.length),
          )}
        </span>
      </summary>
      <div class="stack disclosed limits">
        <p class="note">{t('limitsHint')}</p>
        {FIELDS.map((name) => (
          <SettingField key={name} name={name} settings={settings} />
        ))}
        <button type="button" class="quiet" onClick={() => void browser.runtime.openOptionsPage()}>
          {t('allSettings')}
        </button>
      </div>
    </details>
  );
}
