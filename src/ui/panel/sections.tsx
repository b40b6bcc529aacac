import type { JSX } from 'preact';
import type { BatchRow } from '../../core/view/batch-rows';
import type { HostRow } from '../../core/view/host-rows';
import type { Status } from '../../protocol';
import { t, type Key } from '../../words/catalog';
import { Ways } from '../shared/ways';
import { Batch } from './batches/batch';
import { PutAway } from './batches/schedule';
import { Events } from './hosts/events';
import { HostList, Hosts, IdleHosts } from './hosts/hosts';
import { ShowMore } from './show-more';
import { IS_WIDE } from './state';

const needsUser = ({ trouble, wantCookies }: BatchRow): boolean => trouble !== undefined || wantCookies.length > 0;

/** Those that only wait for another host that is held are told with their batch. */
const isHeld = ({ standing }: HostRow): boolean =>
  standing.state === 'needsYou' && !standing.at && standing.hold.cause !== 'saving';

const isIdle = ({ standing, penalty }: HostRow): boolean => standing.state === 'inactive' && !penalty;

/** What needs the user, what runs, the hosts, what is watched and what has ended. */
export function Sections({ status }: { status: Status }): JSX.Element {
  const { batches, batchCount, hosts, sources } = status;
  const isWatched = ({ id }: BatchRow): boolean => sources.some(({ batch, period }) => batch === id && period);
  const putAway = sources.filter(({ isPutAway }) => isPutAway);
  const {
    needy = [],
    running = [],
    watched = [],
    ended = [],
  } = Object.groupBy(batches, (batch) =>
    needsUser(batch) ? 'needy' : batch.state !== 'ended' ? 'running' : isWatched(batch) ? 'watched' : 'ended',
  );
  const {
    held = [],
    busy = [],
    idle = [],
  } = Object.groupBy(hosts, (host) => (isHeld(host) ? 'held' : isIdle(host) ? 'idle' : 'busy'));
  const newest = Math.max(...batches.map(({ id }) => id));
  const heading = (key: Key, isShown: boolean): JSX.Element | false => isShown && <h2 key={key}>{t(key)}</h2>;
  // Beside a page, a list of links would push the hosts out of sight.
  const cards = (some: BatchRow[]): JSX.Element[] =>
    some.map((batch) => (
      <Batch key={batch.id} batch={batch} startsOpen={batch.id === newest && (IS_WIDE || busy.length === 0)} />
    ));

  // One flat list, so that a batch which moves on keeps its focus and what was opened in it.
  return (
    <div class="sections">
      {[
        heading('state_needsYou', needy.length + held.length > 0),
        held.length > 0 && <HostList key="held" hosts={held} />,
        ...cards(needy),
        heading('headingRunning', running.length > 0),
        ...cards(running),
        <div key="hosts" class="stack monitor">
          <Hosts hosts={busy} status={status} />
          {IS_WIDE && <Past status={status} idle={idle} />}
        </div>,
        heading('emptyTitle', batchCount + putAway.length === 0),
        batchCount + putAway.length === 0 && <Ways key="ways" />,
        heading('headingWatched', watched.length + putAway.length > 0),
        ...cards(watched),
        ...putAway.map((source) => <PutAway key={`away ${source.batch}`} source={source} />),
        heading('headingEnded', ended.length > 0),
        ...cards(ended),
        <ShowMore key="more" of="batches" hidden={batchCount - batches.length} />,
        !IS_WIDE && <Past key="past" status={status} idle={idle} />,
      ]}
    </div>
  );
}

function Past({ status, idle }: { status: Status; idle: HostRow[] }): JSX.Element {
  return (
    <>
      {status.lastEvent > 0 && <Events last={status.lastEvent} />}
      <IdleHosts hosts={idle} status={status} />
    </>
  );
}
