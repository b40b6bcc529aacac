// The user's own browsing comes first.
import { MINUTE, SECOND } from '../base/time';
import type { Wait } from '../schedule/wait';

/** A page is followed by its parts, so Mosey stands still for a few of its own turns. */
const STILL = { gaps: 3, leastMs: 3 * SECOND, mostMs: 10 * SECOND };
/** The next page cannot be foreseen, so for a while Mosey leaves some of what the host allows. */
const ROOM = { gaps: 1.5, forMs: MINUTE };

/** What Mosey owes to a page that the user opened at `visitedAt`, on a host that it has at its limit. */
export function visitWait(visitedAt: number, lastStartAt: number, gapMs: number): Wait<'visit' | 'gap'> | undefined {
  if (lastStartAt > visitedAt + ROOM.forMs) return undefined;
  const stillUntil = visitedAt + Math.min(Math.max(STILL.gaps * gapMs, STILL.leastMs), STILL.mostMs);
  return lastStartAt < stillUntil
    ? { until: stillUntil, because: 'visit' }
    : { until: lastStartAt + ROOM.gaps * gapMs, because: 'gap' };
}
