import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readPattern } from '../../core/settings/rules';
import type { Settings } from '../../core/settings/settings';
import { t } from '../../words/catalog';
import { RuleFields } from '../shared/rule-fields';
import { updateSettings } from '../shared/settings';

export function RuleList({ settings }: { settings: Settings }): JSX.Element {
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState(false);

  function add(event: Event): void {
    event.preventDefault();
    const pattern = readPattern(typed);
    setRefused(!pattern);
    if (!pattern) return;
    void updateSettings({ pattern, changes: {} });
    setTyped('');
  }

  return (
    <section class="card stack">
      <h2>{t('headingRules')}</h2>
      <p class="note">{t('rulesIntro')}</p>
      {settings.rules.map((rule) => (
        <RuleFields key={rule.pattern} rule={rule} settings={settings} />
      ))}
      <form class="row" onSubmit={add}>
        <input
          class="grow"
          aria-label={t('rulePattern')}
          placeholder={t('rulePattern')}
          aria-invalid={refused}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button>{t('addRule')}</button>
      </form>
      {refused && (
        <p class="note error" role="alert">
          {t('badPattern')}
        </p>
      )}
    </section>
  );
}
