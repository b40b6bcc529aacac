import { DAY, SECOND } from '../base/time';
import { parseHttpDate } from './date';
import type { Hop } from './hop';

/** Keeps an absurd wait within what a date can hold. */
const CENTURY = 36_525 * DAY;

/** The time by the host's own clock, which is the one that its dates refer to. */
export const hostTime = ({ headers, at }: Hop): number => parseHttpDate(headers.date, at) ?? at;

/** The wait that a reply asks for. Zero, past and malformed values count as absent. */
export function retryAfterMs(reply: Hop): number | undefined {
  // A header sent twice arrives joined by a comma, which also follows the weekday of a date.
  const values = (reply.headers['retry-after'] ?? '').split(/(?<=\d|GMT),/);
  const waits = values.map((value) =>
    /^\s*\d+(\.\d+)?\s*$/.test(value)
      ? Number(value) * SECOND
      : (parseHttpDate(value, reply.at) ?? 0) - hostTime(reply),
  );
  const longestMs = Math.max(...waits);
  return longestMs > 0 ? Math.min(longestMs, CENTURY) : undefined;
}
