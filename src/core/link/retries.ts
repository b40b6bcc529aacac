// What a refusal or a fault costs the link that met it.
import type { Failure } from '../http/failure';
import { backoffMs } from '../pace/backoff';
import type { Present } from '../settings/present';
import type { LinkState, QueuedLink } from './state';

const FREE_REFUSALS = 6;

export type Change = Partial<QueuedLink> & { state: LinkState };

/** What a link's next state may depend on, besides itself. */
export interface Facts extends Present {
  /** The host of its own address. */
  ownHost: string;
  /** The highest id that is queued at a host. */
  lastAt(host: string): number;
}

export const failed = (failure: Failure): Change => ({
  state: { is: 'ended', status: failure.cause, ending: { failure } },
});

/** Behind its host's others. Among those sent there, the one with the fewest setbacks is first. */
export const rankBehind = ({ id, host }: QueuedLink, setbacks: number, facts: Facts): number =>
  Math.max(id, facts.lastAt(host)) + 1 - 1 / (setbacks + 2);

/** Forgets its redirects, so that it starts from its own address. */
export const fromTheStart = ({ ownHost }: Facts): Partial<QueuedLink> => ({ route: undefined, host: ownHost });

export function refused(link: QueuedLink, status: number, facts: Facts): Change {
  const tries = { ...link.tries, setbacks: link.tries.setbacks + 1, refusals: link.tries.refusals + 1 };
  const next = { ...link, tries, rank: tries.setbacks >= 2 ? rankBehind(link, tries.setbacks, facts) : link.rank };
  const isFree = tries.refusals <= FREE_REFUSALS && facts.settings.retries > 0;
  return isFree ? { ...next, state: { is: 'waiting' } } : retry(next, { cause: 'refused', status }, facts);
}

export interface Fault {
  failure: Failure;
  /** How many bytes of the file a cut or stalled body got to. */
  reached?: number;
  /** `unserved`: it may be part of an outage. `outage`: it is, and costs nothing. */
  blame?: 'unserved' | 'outage';
}

export function faulted(link: QueuedLink, { failure, reached = 0, blame }: Fault, facts: Facts): Change {
  const setbacks = link.tries.setbacks + (blame ? 1 : 0);
  // One link must not use up its retries before others have shown whether the host is down.
  const rank = blame && (setbacks >= 2 || blame === 'outage') ? rankBehind(link, setbacks, facts) : link.rank;
  let next: QueuedLink = { ...link, rank, tries: { ...link.tries, setbacks } };
  if (blame === 'outage') return { ...next, state: { is: 'waiting' } };

  // A signed address may be good for one request only.
  if (link.route?.url.includes('?')) next = { ...next, ...fromTheStart(facts) };
  const gotFurther = reached > link.tries.reached && facts.settings.retries > 0;
  return gotFurther ? backOff({ ...next, tries: { ...next.tries, reached } }, 1, facts) : retry(next, failure, facts);
}

function retry(link: QueuedLink, failure: Failure, facts: Facts): Change {
  const retries = link.tries.retries + 1;
  return retries > facts.settings.retries
    ? failed(failure)
    : backOff({ ...link, tries: { ...link.tries, retries } }, retries, facts);
}

function backOff(link: QueuedLink, nth: number, { now, settings, random }: Facts): Change {
  const waitMs = backoffMs(nth, settings, random);
  const attempts = link.attempts.map((one) =>
    one === link.attempts.at(-1) ? { ...one, waitMs: Math.max(one.waitMs ?? 0, waitMs) } : one,
  );
  return { ...link, attempts, state: { is: 'waiting', notBefore: now + waitMs } };
}
