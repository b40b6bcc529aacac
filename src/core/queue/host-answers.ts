// What an answer teaches about the host that gave it.
import type { Answer } from '../http/answer';
import type { Failure } from '../http/failure';
import { backoffMs } from '../pace/backoff';
import { isDown, isHopeless, newHealth, noteRefusal, noteUnserved } from '../pace/health';
import { noteSuccess, noteThrottle, noteUnsent, type Throttle } from '../pace/pace';
import type { Flight, Ledger } from './ledger';
import type { LiveLink } from './records';

const gotNoAnswer = ({ cause }: Failure, reached?: number): boolean =>
  cause === 'network' || (cause === 'timeout' && reached === undefined);

/** Whether a fault may be part of an outage. A body that was cut or stalled came from a host that is up. */
export function isUnserved({ failure, reached }: Answer & { kind: 'faulted' }): boolean {
  return gotNoAnswer(failure, reached) || failure.cause === 'serverError';
}

export function teachHost(ledger: Ledger, flight: Flight, link: LiveLink, answer: Answer): void {
  const { now, settings, network } = ledger;
  const { record } = flight.host;
  ledger.hostChanged(flight.host);
  if (answer.kind === 'redirected' && answer.unsent) return noteUnsent(record.pace, flight.start);

  const wasOffline = network.isDown;
  const silent = answer.kind === 'faulted' && gotNoAnswer(answer.failure, answer.reached);
  const firstTry = link.setbacks === 0;
  const backoff = (nth: number): number => backoffMs(nth, settings, ledger.random);
  if (silent) network.noteSilence(record.key, { firstTry, probe: flight.probes === 'network' }, now, backoff);
  else network.noteAnswer(now);
  if (network.isDown !== wasOffline) ledger.scheduler.review();

  if (silent && wasOffline) {
    // The host is not to blame, but a list of dead hosts must still come to an end.
    if (flight.probes && network.seemsOnline && !record.health.delivered) record.health.probes++;
    return holdIfHopeless(ledger, flight, now, 'down');
  }

  if (answer.kind === 'refused') {
    noteRefusal(record.health, answer.retryAfterMs !== undefined, now);
    throttle(ledger, flight, link, { status: answer.status, retryAfterMs: answer.retryAfterMs });
    return holdIfHopeless(ledger, flight, network.backAt, 'refusing');
  }
  if (answer.kind === 'faulted' && answer.failure.cause === 'timeout') throttle(ledger, flight, link, {});
  if (answer.kind === 'faulted' && isUnserved(answer)) {
    noteUnserved(record.health, { firstTry, probe: flight.probes === 'host' && isDown(record.health) }, now, backoff);
    return holdIfHopeless(ledger, flight, network.backAt, 'down');
  }

  // A resolver never gives anything but redirects, so they count as its successes.
  const served = answer.kind === 'delivered' || answer.kind === 'redirected';
  record.health = newHealth(served || record.health.delivered);
  if (!served) return;
  noteSuccess(record.pace, settings, flight.start, now);
  const tookMs = now - flight.start.at;
  record.meanRequestMs = 0.9 * (record.meanRequestMs ?? tookMs) + 0.1 * tookMs;
  if (answer.kind === 'delivered') record.lastFileAt = now;
}

function throttle(ledger: Ledger, { host, start }: Flight, link: LiveLink, what: Throttle): void {
  const { key, pace } = host.record;
  const penaltyMs = noteThrottle(pace, ledger.settings, start, what, ledger.now);
  link.throttle = { ...what, at: ledger.now, host: key, phase: 'detected', penaltyMs };
  ledger.journal.event(link.throttle);
}

function holdIfHopeless(ledger: Ledger, { host }: Flight, countFrom: number, cause: 'down' | 'refusing'): void {
  const { record } = host;
  if (isHopeless(record.health, ledger.now, ledger.settings.longestWaitMs, countFrom)) record.hold ??= { cause };
}
