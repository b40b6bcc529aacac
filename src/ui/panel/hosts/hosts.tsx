import type { JSX } from 'preact';
import { SHOWN_STATES, type HostRow } from '../../../core/view/host-rows';
import type { Status } from '../../../protocol';
import { formatNumber, t } from '../../../words/catalog';
import { ShowMore } from '../show-more';
import { PAGE, query } from '../state';
import { Host } from './host';

interface Props {
  hosts: HostRow[];
  status: Status;
}

const BUSY_STATES = SHOWN_STATES.filter((state) => state !== 'inactive');

export function HostList({ hosts }: Pick<Props, 'hosts'>): JSX.Element {
  return (
    <ul class="card divided">
      {hosts.map((host) => (
        <Host key={host.key} host={host} />
      ))}
    </ul>
  );
}

/** The live view of those with work or a penalty. When they are too many to see, they are counted and can be narrowed. */
export function Hosts({ hosts, status: { hostCounts, hosts: all } }: Props): JSX.Element | null {
  const { hostState } = query.value;
  const busy = BUSY_STATES.reduce((sum, state) => sum + hostCounts[state], 0);
  const narrow = (state: typeof hostState): void => void (query.value = { ...query.value, hostState: state });
  if (hostState && hostCounts[hostState] === 0) narrow(undefined);
  if (hosts.length === 0 && busy <= all.length && !hostState) return null;
  return (
    <section class="stack">
      <h2>{t('headingHosts')}</h2>
      {(busy > PAGE.hosts || hostState) && (
        <div class="chips" role="group" aria-label={t('hostStates')}>
          {BUSY_STATES.filter((state) => hostCounts[state] > 0).map((state) => (
            <button
              key={state}
              type="button"
              aria-pressed={state === hostState}
              onClick={() => narrow(state === hostState ? undefined : state)}
            >
              <b>{formatNumber(hostCounts[state])}</b> {t(`state_${state}`)}
            </button>
          ))}
        </div>
      )}
      {hosts.length > 0 && <HostList hosts={hosts} />}
      <ShowMore of="hosts" hidden={(hostState ? hostCounts[hostState] : busy) - all.length} />
    </section>
  );
}

export function IdleHosts({ hosts, status: { hostCounts, hosts: all } }: Props): JSX.Element | null {
  const hidden = hostCounts.inactive - all.filter(({ standing }) => standing.state === 'inactive').length;
  if (hosts.length + hidden === 0 || query.value.hostState) return null;
  return (
    <details class="aside">
      <summary>
        <h2>{t('withStatus', t('headingIdle'), hosts.length + hidden)}</h2>
      </summary>
      {hosts.length > 0 && <HostList hosts={hosts} />}
      <ShowMore of="hosts" hidden={hidden} />
    </details>
  );
}
