import type { Random } from '../base/time';
import type { Settings } from '../settings/settings';

/** The wait before the nth retry, from 1. A quarter either way keeps links that failed together apart. */
export function backoffMs(nth: number, settings: Settings, random: Random): number {
  const ceilingMs = Math.max(settings.maxBackoffMs, settings.backoffMs);
  const plainMs = Math.min(ceilingMs, settings.backoffMs * 2 ** (nth - 1));
  return Math.min(ceilingMs, plainMs * (0.75 + random() / 2));
}
