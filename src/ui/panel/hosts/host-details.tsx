import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { HostRow } from '../../../core/view/host-rows';
import { ask } from '../../../platform/messages/ask';
import { t } from '../../../words/catalog';
import { formatDuration } from '../../../words/units';
import { RuleFields } from '../../shared/rule-fields';
import { settings, updateSettings } from '../../shared/settings';
import { now, status } from '../state';
import { useAnswer } from '../../shared/use-answer';
import { EventList } from './events';
import { GapChart } from './gap-chart';

const EVENTS_SHOWN = 20;

/** An opened host: its gap over time, its throttle events and its rule. */
export function HostDetails({ host }: { host: HostRow }): JSX.Element {
  const { key, rule, crawlDelayMs, standing, lastFileAt = 0 } = host;
  const points = useAnswer(() => ask('gaps', { key }), [host]) ?? [];
  const events = useAnswer(() => ask('events', { host: key, count: EVENTS_SHOWN }), [status.value?.lastEvent]) ?? [];
  useEffect(() => void updateSettings(), [JSON.stringify(rule)]);

  const current = settings.value;
  const pattern = rule?.pattern ?? key;
  const end = standing.state === 'inactive' ? Math.max(lastFileAt, points.at(-1)?.[0] ?? 0) : now.value;
  return (
    <div class="stack">
      {points.length > 0 && <GapChart points={points} end={end} now={now.value} />}
      <EventList events={events} label={t('actionOn', t('headingEvents'), key)} />
      {crawlDelayMs > 0 && <p class="note">{t('crawlDelay', formatDuration(crawlDelayMs))}</p>}
      {current && (
        <RuleFields rule={current.rules.find((one) => one.pattern === pattern) ?? { pattern }} settings={current} />
      )}
    </div>
  );
}
