import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DEFAULTS } from '../../core/settings/settings';
import { WHILE_WORKING } from '../../platform/while-working';
import { t } from '../../words/catalog';
import { Masthead } from '../shared/masthead';
import { Notice } from '../shared/notice';
import { SettingField, type FieldName } from '../shared/setting-field';
import { settings, settingsError, updateSettings } from '../shared/settings';
import { Backup } from './backup';
import { RuleList } from './rule-list';

const GROUPS = [
  ['overall', ['downloadsAtOnce', 'requestsPerSecond', 'burst', 'bytesPerSecond']],
  [
    'host',
    [
      'minGapMs',
      'maxGapMs',
      'learn',
      'atOncePerHost',
      'adaptive',
      'cooldownMs',
      'longestWaitMs',
      'skipDisallowed',
      'forgetAfterMs',
    ],
  ],
  ['retries', ['retries', 'backoffMs', 'maxBackoffMs', 'headerTimeoutMs', 'stallTimeoutMs']],
  ['batches', ['receipts', 'keepText', 'warnOfPublishers', 'notify', ...WHILE_WORKING]],
] as const satisfies [string, FieldName[]][];

export function Options(): JSX.Element {
  // A new key makes the fields drop what was typed and refused.
  const [resets, setResets] = useState(0);
  useEffect(() => {
    const refresh = (): void => void updateSettings();
    refresh();
    // The popup edits the same values.
    addEventListener('focus', refresh);
  }, []);
  const { rules: _, ...defaults } = DEFAULTS;
  const restore = (): void => void updateSettings(defaults).then(() => setResets(resets + 1));

  const current = settings.value;
  return (
    <main class="stack">
      <Masthead title={t('optionsTitle')}>
        <button type="button" onClick={restore}>
          {t('restoreDefaults')}
        </button>
      </Masthead>
      <p class="note">{t('optionsIntro')}</p>
      {settingsError.value && <Notice urgent text={settingsError.value} />}
      {current &&
        GROUPS.map(([group, names]) => (
          <section key={group + resets} class="card stack">
            <h2>{t(`group_${group}`)}</h2>
            {names.map((name) => (
              <SettingField key={name} name={name} settings={current} withHint />
            ))}
          </section>
        ))}
      {current && <RuleList settings={current} />}
      <Backup onImported={() => void updateSettings().then(() => setResets(resets + 1))} />
    </main>
  );
}
