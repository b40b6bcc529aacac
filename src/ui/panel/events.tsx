import type { JSX } from 'preact';
import type { ThrottleEvent } from '../../core/queue/records';
import { t } from '../../words/catalog';
import { describeEvent } from '../../words/hosts';
import { formatMoment } from '../../words/units';
import { now } from './state';

export function Events({ events }: { events: ThrottleEvent[] }): JSX.Element {
  return (
    <section class="stack events">
      <h2>{t('headingEvents')}</h2>
      {events.length === 0 ? (
        <p class="note">{t('noEvents')}</p>
      ) : (
        <ol class="card divided log" tabIndex={0} aria-label={t('headingEvents')}>
          {events.map((event, nth) => (
            <li key={nth} class={event.phase}>
              <time class="note">{formatMoment(event.at, now.peek())}</time>
              <span>
                <b>{event.host}</b> {describeEvent(event)}
              </span>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
