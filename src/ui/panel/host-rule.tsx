import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { HostRow } from '../../core/view/host-rows';
import { t } from '../../words/catalog';
import { formatDuration } from '../../words/units';
import { RuleFields } from '../shared/rule-fields';
import { settings, updateSettings } from '../shared/settings';

export function HostRuleEditor({ host: { key, rule, crawlDelayMs } }: { host: HostRow }): JSX.Element | null {
  useEffect(() => void updateSettings(), [rule?.pattern]);
  const current = settings.value;
  if (!current) return null;
  const pattern = rule?.pattern ?? key;
  return (
    <>
      {crawlDelayMs > 0 && <p class="note">{t('crawlDelay', formatDuration(crawlDelayMs))}</p>}
      <RuleFields rule={current.rules.find((one) => one.pattern === pattern) ?? { pattern }} settings={current} />
    </>
  );
}
