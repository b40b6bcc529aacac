// Starting requests.
import { MAX_RENEWALS } from '../base/limits';
import { SECOND } from '../base/time';
import type { Host } from '../host/host';
import { isToBeDrawn } from '../http/hop';
import { linkId, positionOf } from '../link/id';
import type { QueuedLink } from '../link/state';
import type { Ticket } from '../schedule/scheduler';
import type { Judges } from './answers';
import type { Owners } from './owners';
import type { Streaks } from './streaks';

/** Fetched bodies that may wait to be saved before fetching stops. */
const SAVE_BACKLOG = 96;
/** How far along the rest of a lane each further look goes. */
const SHARES = [1, 1 / 2, 1 / 4, 3 / 4, 1 / 8, 5 / 8, 3 / 8, 7 / 8];

/** Starts every request that may start now, and returns when to try again. */
export function startRequests(owners: Owners, judges: Judges): number {
  const { scheduler, outage, links, requests } = owners;
  const { now, settings } = owners.present;
  while (links.saveable.size + links.saving.size < SAVE_BACKLOG) {
    if (requests.opensAt > now) return requests.opensAt;
    const ticket = scheduler.next(now, settings);
    if (ticket) start(owners, judges, ticket);
    else if (!outage.startOver()) return scheduler.deadline(now, settings);
  }
  return Infinity;
}

function start(owners: Owners, { streaks, siblings }: Judges, ticket: Ticket): void {
  const { hosts, links, requests, robots, outage, backlog, present } = owners;
  if (owners.errands.startFor(ticket)) return;
  const cause =
    ticket.id >= 0 && owners.batches.laneOf(ticket.id).holdsParts && owners.gatherings.hopeless(hosts.at(ticket.host));
  if (cause) return void links.tell(ticket.id, { on: 'failed', failure: { cause } });
  const host = hosts.at(ticket.host);
  if (host.record.pace.starts === 0) siblings.welcome(host);
  const mayReadRobots = ticket.id < 0 || !(links.find(ticket.id)?.route ?? outage.isOn);
  if (mayReadRobots && robots.startFor(ticket)) return;

  const link = links.get(lookFarther(owners, streaks, host, ticket.id));
  const { id, route, throttle } = link;
  if (isStale(owners, host, link)) {
    links.tell(id, { on: 'stale' });
    return backlog.startRenewal(id, hosts.keyOf(links.get(id).host), host.key, present.now);
  }

  const tried = owners.tried(host);
  if (tried && !(route && tried.record.trying?.link === id)) tried.noteTry(id);
  if (requests.start(id, link.host, isToBeDrawn(route?.redirects)).afterBreak) streaks.end(host);
  host.noteCheckSent(id);
  if (throttle?.host === host.key) hosts.log({ ...throttle, at: present.now, phase: 'retryStarted' });
  links.tell(id, { on: 'start' });
  const [asIs, isSuspect] = [link.asIs ?? false, link.tries.crashes > 0];
  owners.perform({ kind: 'fetch', id, url: route?.url, redirects: route?.redirects ?? [], asIs, isSuspect });
}

/** In a sorted list, other parts of a lane lead elsewhere, or give a file, if any does. */
function lookFarther(owners: Owners, streaks: Streaks, host: Host, id: number): number {
  const { links, batches, backlog } = owners;
  const doubts = streaks.doubtsOf(owners.tried(host) ?? host);
  if (links.find(id) || (doubts < 0 && backlog.waitOf(host.key, 0)?.because !== 'backlog')) return id;
  const lane = batches.laneOf(id);
  const share = SHARES[Math.max(doubts, 0) % SHARES.length] ?? 1;
  const from = positionOf(id) + Math.ceil(share * (lane.last - positionOf(id)));
  const position = batches.of(id).table.lastUnstarted(lane, from);
  return position === undefined ? id : linkId(lane.batch, position);
}

function isStale({ hosts, batches, backlog, present }: Owners, host: Host, { id, route, tries }: QueuedLink): boolean {
  if (!route || isToBeDrawn(route.redirects) || tries.stale >= MAX_RENEWALS) return false;
  const { requestsPerSecond } = present.settings;
  const isOwnSource = hosts.keyOf(batches.laneOf(id).host) === host.key;
  const unavoidableMs = Math.max(isOwnSource ? host.gapMs : 0, requestsPerSecond && SECOND / requestsPerSecond);
  return backlog.isStale(host.key, route, present.now, unavoidableMs);
}
