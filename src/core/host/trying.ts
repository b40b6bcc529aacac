// A ban, a sign-in, a hidden limit and a run of paywalls look alike at first. Only further links tell them apart.
import type { Frozen } from '../base/readonly';
import { SECOND } from '../base/time';
import type { Wait } from '../schedule/wait';
import type { Hold, Trying } from './record';

const FIRST_WAIT_MS = 2 * SECOND;
export const TRIES_BEFORE_A_HOLD = 3;

export const isTriedFor = ({ cause }: Hold): boolean => cause === 'ban' || cause === 'notice' || cause === 'same';

export const newTrying = (hold: Hold, now: number): Trying => ({ hold, tries: 0, nextAt: now + FIRST_WAIT_MS });

/** Undefined once the next wait would be past the longest, which leaves the host to the user. */
export function afterTry(
  { hold, tries }: Trying,
  link: number,
  now: number,
  longestWaitMs: number,
): Trying | undefined {
  const waitMs = FIRST_WAIT_MS * 2 ** (tries + 1);
  return waitMs > longestWaitMs ? undefined : { hold, tries: tries + 1, nextAt: now + waitMs, link };
}

/** `hop`: the link that is next, if it is in the middle of its redirects. */
export const tryWait = (trying: Frozen<Trying>, hop: number | undefined): Wait<'trying'> | undefined =>
  hop !== undefined && hop === trying.link ? undefined : { until: trying.nextAt, because: 'trying' };
