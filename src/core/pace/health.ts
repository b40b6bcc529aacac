import type { Wait } from '../schedule/wait';

/** Tells one host's outage from a few bad links, and knows when trying has gone on long enough. */
export interface Health {
  /** Links in a row that got no service on their first try. */
  unserved: number;
  /** Set while the host is down. */
  nextProbeAt?: number;
  /** Failed tries since it, or the whole network, went down. */
  probes: number;
  /** Refusals in a row that named no time to come back. */
  refusals: number;
  /** When it began to do nothing but refuse or fail. */
  troubledSince?: number;
  delivered: boolean;
}

const UNSERVED_TO_GO_DOWN = 3;
const TRIES_FOR_A_STRANGER = 5;

export const newHealth = (delivered = false): Health => ({ unserved: 0, probes: 0, refusals: 0, delivered });

export const isDown = (health: Health): boolean => health.nextProbeAt !== undefined;

export function probeWait({ nextProbeAt }: Health): Wait<'down'> | undefined {
  return nextProbeAt === undefined ? undefined : { until: nextProbeAt, because: 'down' };
}

/** A network error, a timeout or a retried 5xx. `backoffMs` gives the wait before the nth probe. */
export function noteUnserved(
  health: Health,
  request: { firstTry: boolean; probe: boolean },
  now: number,
  backoffMs: (nth: number) => number,
): void {
  health.troubledSince ??= now;
  if (request.probe) health.nextProbeAt = now + backoffMs(++health.probes + 1);
  else if (request.firstTry && ++health.unserved >= UNSERVED_TO_GO_DOWN) health.nextProbeAt ??= now + backoffMs(1);
}

/** A host that refuses is up, though still in trouble. */
export function noteRefusal(health: Health, namedATime: boolean, now: number): void {
  health.troubledSince ??= now;
  health.refusals = namedATime ? 0 : health.refusals + 1;
  health.unserved = health.probes = 0;
  health.nextProbeAt = undefined;
}

/** Time in which nothing was asked of a host is no sign of its health. */
export function noteBreak(health: Health): void {
  health.troubledSince = undefined;
}

/** Whether to stop trying and ask the user. Trouble from before `countFrom` was not this host's doing. */
export function isHopeless(health: Health, now: number, longestWaitMs: number, countFrom: number): boolean {
  if (now - Math.max(health.troubledSince ?? now, countFrom) >= longestWaitMs) return true;
  const tries = Math.max(health.probes, health.refusals - UNSERVED_TO_GO_DOWN);
  return !health.delivered && tries >= TRIES_FOR_A_STRANGER;
}
