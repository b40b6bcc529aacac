import type { JSX } from 'preact';
import { SHOWN_STATES } from '../../core/view/host-rows';
import type { Status } from '../../protocol';
import { formatNumber, t } from '../../words/catalog';
import { Host } from './host';
import { ShowMore } from './show-more';
import { query } from './state';

export function Hosts({ status: { hosts, hostCounts } }: { status: Status }): JSX.Element {
  const { hostState } = query.value;
  const matching = hostState ? hostCounts[hostState] : Object.values(hostCounts).reduce((sum, count) => sum + count);
  return (
    <section class="stack hosts">
      <h2>{t('headingHosts')}</h2>
      <div class="counts" role="group" aria-label={t('hostStates')}>
        {SHOWN_STATES.map((state) => (
          <button
            key={state}
            type="button"
            class={hostCounts[state] > 0 ? state : 'none'}
            aria-pressed={state === hostState}
            onClick={() => (query.value = { ...query.value, hostState: state === hostState ? undefined : state })}
          >
            <b>{formatNumber(hostCounts[state])}</b> {t(`state_${state}`)}
          </button>
        ))}
      </div>
      {hosts.length > 0 && (
        <ul class="card divided">
          {hosts.map((host) => (
            <Host key={host.key} host={host} />
          ))}
        </ul>
      )}
      {hostState && matching === 0 && <p class="note">{t('noHostsInState')}</p>}
      <ShowMore of="hosts" hidden={matching - hosts.length} />
    </section>
  );
}
