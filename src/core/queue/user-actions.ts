// What the user's commands do.
import type { Batch } from '../batch/batch';
import type { Lane } from '../batch/table';
import type { Host } from '../host/host';
import { WANT_OF_COOKIES } from '../http/failure';
import { positionOf, RANK } from '../link/id';
import type { LinkAction } from '../link/life';
import type { ActiveLink } from '../link/state';
import { outcomeOf, type LinkStatus } from '../link/status';
import type { BatchWrites } from './batch-writes';
import type { BatchAction, Command, HostAction, Requeue } from './commands';
import type { Owners } from './owners';

const isRequeue = (action: string): action is Requeue =>
  ['retry', 'saveAnyway', 'allow', 'takeAfterAll'].includes(action);

export function handleCommand(owners: Owners, writes: BatchWrites, command: Command): void {
  const { hosts, batches, outage } = owners;
  if (command.on === 'link') return commandLink(owners, command.id, command.action);
  if (command.on === 'host') return commandHost(owners, hosts.at(command.key), command.action);
  if (command.on === 'all') {
    owners.requests.pauseAll(command.action === 'pause');
    return command.action === 'pause' ? interrupt(owners, [...owners.links.all()]) : undefined;
  }
  if (command.on === 'network') {
    if (command.action === 'resume') return outage.probeNow();
    for (const key of outage.record.silent) commandHost(owners, hosts.at(key), 'skip');
    return outage.end();
  }

  const batch = batches.find(command.id);
  if (!batch) return;
  if (command.on === 'batch') return commandBatch(owners, writes, batch, command.action, command.cause);
  if (command.on === 'leftOut') {
    for (let position = 0; position < batch.table.counts.size; position++)
      if (batch.table.reasonAt(position) === command.reason && !batch.table.isPart(position))
        commandLink(owners, batch.idAt(position), 'takeAfterAll');
    return;
  }
  if (command.on === 'widen') return batch.widen(command.choices, command.positions);
  if (command.on === 'format') {
    const { unit } = owners.traitsOf(batch.options, owners.present.settings);
    if (unit === 'link' && batch.phase.is !== 'writing') batch.setFormat(command.saveAs);
    return commandBatch(owners, writes, batch, 'resume');
  }
  batch.trust(command.host);
  for (const cause of [...WANT_OF_COOKIES, 'notFound', 'status'] as const)
    commandBatch(owners, writes, batch, 'retry', cause);
  const host = hosts.named(command.host);
  if (host.record.hold && 'site' in host.record.hold) commandHost(owners, host, 'resume');
}

function commandLink({ links, batches, gatherings, present }: Owners, id: number, action: LinkAction): void {
  if (action === 'retry' && batches.of(id).table.statusAt(positionOf(id)) === 'partial')
    gatherings.retry(batches.of(id));
  const isMoved = links.tell(id, action === 'next' ? { on: action, rank: links.arrive(RANK.clicked) } : { on: action });
  if (isMoved && isRequeue(action))
    batches.of(id).noteRetry(present.now, action === 'allow' ? positionOf(id) : undefined);
}

function commandHost(owners: Owners, host: Host, action: HostAction): void {
  const { links, batches } = owners;
  switch (action) {
    case 'pause':
      host.pause();
      return interrupt(owners, links.at(host.key));
    case 'endPenalty':
      return host.endPenalty();
    case 'visited':
      return host.noteVisit();
    case 'tryNow':
      reroute(owners, host);
      host.tryNow();
      return owners.scheduler.review();
    case 'retry':
      for (const lane of batches.lanesAt(host.key))
        if (!batches.of(lane.batch, 'batch').record.cancelled) requeue(owners, lane, 'retry');
      return;
    case 'resume':
    case 'saveAnyway':
      trustAfterVisit(owners, host);
      reroute(owners, host);
      host.release(action === 'resume' ? 'passed' : 'accepted');
      break;
    case 'cancel':
    case 'skip':
      giveUpOn(owners, host, action === 'skip' ? 'skipped' : undefined);
      host.release();
  }
  host.unpause();
  // Other hosts may have waited for this one.
  owners.scheduler.review();
}

/** What the user earned at a site that held us may now be used. Only their own click may say so. */
function trustAfterVisit(owners: Owners, { key, record: { hold } }: Host): void {
  const { links, batches } = owners;
  if (!hold || !('site' in hold) || !hold.visited) return;
  for (const lane of owners.sourcesOf(key).flatMap((source) => [...batches.lanesAt(source.key)]))
    if (lane.progress.left > 0) batches.of(lane.batch, 'batch').trust(key);
  for (const { id, host } of links.at(key)) batches.of(id).trust(host);
}

/** The address of a site's check may lead nowhere any more. */
function reroute({ links }: Owners, { key, record: { hold } }: Host): void {
  if (hold && 'site' in hold) for (const { id } of links.at(key)) links.tell(id, { on: 'reroute' });
}

/** Ends what is not fetched yet of a host's own links, and of those that can only end at it. */
function giveUpOn(owners: Owners, host: Host, as: 'skipped' | undefined): void {
  const { hosts, links, batches } = owners;
  const sources = [host, ...owners.sourcesOf(host.key)];
  const lanes = new Set(sources.flatMap(({ key }) => [...batches.lanesAt(key)]));
  const isItsOwn = (link: ActiveLink): boolean =>
    hosts.keyOf(link.host) === host.key || lanes.has(batches.laneOf(link.id));
  for (const link of [...links.all()].filter(isItsOwn))
    if (!('capture' in link.state)) links.tell(link.id, { on: 'cancel', as });
  for (const lane of lanes) batches.of(lane.batch, 'batch').endRest(lane, as ?? 'cancelled');
}

function commandBatch(
  owners: Owners,
  writes: BatchWrites,
  batch: Batch,
  action: BatchAction,
  cause?: LinkStatus,
): void {
  const { links } = owners;
  const { lanes, progress, counts } = batch.table;
  if (isRequeue(action)) for (const lane of lanes) requeue(owners, lane, action, cause);
  else if (action === 'goOn') batch.goOn();
  else if (action === 'saveNow') writes.begin(batch);
  else if (action === 'pause') {
    if (progress.left > 0) batch.tell({ on: 'pause' });
    interrupt(owners, links.in(batch.id));
  } else if (action === 'resume') {
    batch.tell({ on: 'resume' });
    for (const { id } of links.in(batch.id)) links.tell(id, { on: 'resume' });
  } else if (batch.phase.is !== 'ended') {
    batch.noteCancel();
    for (const { id, state } of links.in(batch.id))
      if (state.is !== 'parked' || action === 'discard') links.tell(id, { on: 'cancel' });
    for (const lane of lanes) batch.endRest(lane, 'cancelled');
    // Where files could not be saved, a summary of them cannot be either. An archive gets another try.
    if (action === 'discard' || ('trouble' in batch.phase && counts.unwritten === 0)) writes.giveUp(batch);
    batch.tell({ on: 'resume' });
  }
}

function interrupt({ links }: Owners, some: ActiveLink[]): void {
  for (const { id, state } of some) if (state.is === 'running') links.tell(id, { on: 'interrupted' });
}

function requeue(owners: Owners, lane: Lane, action: Requeue, cause?: LinkStatus): void {
  const batch = owners.batches.of(lane.batch, 'batch');
  if (lane.holdsParts || (lane.progress.failed + lane.progress.cancelled === 0 && cause !== 'partial')) return;
  for (const position of batch.table.positionsIn(lane)) {
    const status = batch.table.statusAt(position);
    const outcome = outcomeOf(status);
    if (cause ? status === cause : outcome === 'failed' || outcome === 'cancelled')
      commandLink(owners, batch.idAt(position), action);
  }
}
