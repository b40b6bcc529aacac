import type { JSX } from 'preact';
import type { HostRule } from '../../core/pace/rules';
import { RANGES, type Settings } from '../../core/settings';
import { t } from '../../words/catalog';
import { NumberField } from './number-field';
import { updateSettings } from './settings';

export function putRule({ rules }: Settings, rule: HostRule): void {
  const known = rules.some(({ pattern }) => pattern === rule.pattern);
  void updateSettings({
    rules: known ? rules.map((one) => (one.pattern === rule.pattern ? rule : one)) : [...rules, rule],
  });
}

/** One rule's values. A rule that does not exist yet is made by the first change. */
export function RuleFields({ rule, settings }: { rule: HostRule; settings: Settings }): JSX.Element {
  const { pattern } = rule;
  const change = (changes: Partial<HostRule>): void => putRule(settings, { ...rule, ...changes });
  const others = settings.rules.filter((one) => one.pattern !== pattern);
  const toggle = (name: 'shared' | 'ignoreCrawlDelay'): JSX.Element => (
    <label class="field">
      {t(`rule_${name}`)}
      <input
        type="checkbox"
        checked={rule[name] ?? false}
        onChange={({ currentTarget }) => change({ [name]: currentTarget.checked })}
      />
    </label>
  );

  return (
    <fieldset class="stack rule" aria-label={t('ruleFor', pattern)}>
      <div class="row">
        <b class="grow clip">{t('ruleFor', pattern)}</b>
        {others.length < settings.rules.length && (
          <button type="button" class="quiet" onClick={() => void updateSettings({ rules: others })}>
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
          onCommit={(value) => change({ [name]: value })}
        />
      ))}
      {pattern.startsWith('*') && toggle('shared')}
      {toggle('ignoreCrawlDelay')}
    </fieldset>
  );
}
