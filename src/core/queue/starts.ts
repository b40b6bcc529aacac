import { isDown } from '../pace/health';
import { noteStart } from '../pace/pace';
import type { Ticket } from '../schedule/scheduler';
import type { Ledger } from './ledger';
import type { LiveLink } from './records';

/** Fetched bodies that may wait to be saved before fetching stops. */
const SAVE_BACKLOG = 32;

/** Starts every request that may start now, and returns when to try again. */
export function startDue(ledger: Ledger): number {
  const { scheduler, network, settings, now } = ledger;
  while (ledger.unsaved.size < SAVE_BACKLOG) {
    if (network.opensAt > now) return network.opensAt;
    const ticket = scheduler.next(now, settings);
    if (ticket) start(ledger, ticket);
    else if (network.isDown && network.startOver()) scheduler.review();
    else return scheduler.deadline(now, settings);
  }
  return Infinity;
}

/** Sends a link back to its own address for a fresh redirect, ahead of all else. */
export function renew(ledger: Ledger, link: LiveLink): void {
  const target = ledger.hostFor(link.host).record.key;
  ledger.unroute(link);
  ledger.funnels.startRenewal(link.id, ledger.hostFor(link.host).record.key, target, ledger.now);
  ledger.move(link, { is: 'waiting' });
}

function start(ledger: Ledger, ticket: Ticket): void {
  const { scheduler, network, now } = ledger;
  const { id } = ticket;
  const link = ledger.enliven(id);
  const { route } = link;
  if (route && ledger.funnels.isStale(ticket.host, route, now)) return renew(ledger, link);

  const host = ledger.hosts.get(ticket.host);
  const { pace, health } = host.record;
  const probes = network.isDown ? 'network' : isDown(health) ? 'host' : undefined;
  ledger.flights.set(id, { host, probes, start: noteStart(pace, now, scheduler.runningOn(ticket.host)) });
  network.probing ||= probes === 'network';
  scheduler.start(ticket, now, ledger.settings);
  ledger.hostChanged(host);

  if (link.throttle?.host === ticket.host) {
    ledger.journal.event({ ...link.throttle, at: now, phase: 'retryStarted' });
    link.throttle = undefined;
  }
  ledger.move(link, { is: 'running' });
  ledger.effects.push({
    kind: 'fetch',
    id,
    url: route?.url,
    redirects: route?.redirects ?? [],
    asIs: link.asIs ?? false,
  });
}
