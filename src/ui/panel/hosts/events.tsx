import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { textFilter } from '../../../core/lists/text-filter';
import type { ThrottleEvent } from '../../../core/pace/throttle-event';
import { ask } from '../../../platform/messages/ask';
import { t } from '../../../words/catalog';
import { describeEvent } from '../../../words/hosts';
import { formatMoment } from '../../../words/units';
import { saveFile } from '../../shared/save-file';
import { Action } from '../../shared/action';
import { SearchBox } from '../../shared/search-box';
import { act, now } from '../state';
import { useAnswer } from '../../shared/use-answer';

const SHOWN = 50;

/** The throttle log. `last` numbers its newest event. */
export function Events({ last }: { last: number }): JSX.Element {
  const [search, setSearch] = useState('');
  const matching = async (count?: number): Promise<ThrottleEvent[]> => {
    const matches = textFilter(search);
    return (await ask('events', { count: search ? undefined : count })).filter((event) =>
      matches(`${event.host} ${describeEvent(event)}`),
    );
  };
  const events = useAnswer(() => matching(SHOWN), [last, search]) ?? [];
  async function save(): Promise<void> {
    const [{ throttleCsv }, all] = await Promise.all([import('../../../core/view/throttle-csv'), matching()]);
    saveFile(throttleCsv(all), 'throttle-events.csv');
  }

  return (
    <section class="stack">
      <h2>{t('headingEvents')}</h2>
      <div class="row">
        <SearchBox label={t('filterEvents')} value={search} onInput={setSearch} />
        <Action verb="export" target={t('headingEvents')} onClick={() => act(save())} />
      </div>
      <EventList events={events.slice(0, SHOWN)} label={t('headingEvents')} withHost />
    </section>
  );
}

export function EventList({
  events,
  label,
  withHost,
}: {
  events: ThrottleEvent[];
  label: string;
  withHost?: boolean;
}): JSX.Element | null {
  if (events.length === 0) return null;
  return (
    <ol class="card divided log" tabIndex={0} aria-label={label}>
      {events.map((event, nth) => (
        <li key={nth} class={event.phase}>
          <time class="note">{formatMoment(event.at, now.peek())}</time>
          <span>
            {withHost && <b>{event.host}</b>} {describeEvent(event)}
          </span>
        </li>
      ))}
    </ol>
  );
}
