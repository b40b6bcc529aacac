import type { JSX } from 'preact';
import type { HostRule } from '../../core/settings/rules';
import { RANGES, type Settings } from '../../core/settings/settings';
import { t } from '../../words/catalog';
import { NumberField } from './number-field';
import { updateSettings } from './settings';

/** One rule's values. A rule that does not exist yet is made by the first change. */
export function RuleFields({ rule, settings }: { rule: HostRule; settings: Settings }): JSX.Element {
  const { pattern } = rule;
  const toggle = (name: 'shared' | 'ignoreCrawlDelay'): JSX.Element => (
    <label class="field">
      {t(`rule_${name}`)}
      <input
        type="checkbox"
        checked={rule[name] ?? false}
        onChange={({ currentTarget }) => void updateSettings({ pattern, changes: { [name]: currentTarget.checked } })}
      />
    </label>
  );

  return (
    <fieldset class="stack rule" aria-label={t('ruleFor', pattern)}>
      <div class="row">
        <b class="grow clip">{t('ruleFor', pattern)}</b>
        {settings.rules.some((one) => one.pattern === pattern) && (
          <button type="button" class="quiet" onClick={() => void updateSettings({ pattern })}>
            {t('removeRule')}
          </button>
        )}
      </div>
      {(['minGapMs', 'atOncePerHost'] as const).map((name) => (
        <NumberField
          key={name}
          label={t(`setting_${name}`)}
          range={RANGES[name]}
          value={rule[name] ?? settings[name]}
          changeFor={(value) => ({ pattern, changes: { [name]: value } })}
        />
      ))}
      {pattern.startsWith('*') && toggle('shared')}
      {toggle('ignoreCrawlDelay')}
    </fieldset>
  );
}
