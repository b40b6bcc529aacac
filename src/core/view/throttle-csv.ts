import { csvHeader, csvRows } from '../base/csv';
import { SECOND } from '../base/time';
import type { ThrottleEvent } from '../pace/throttle-event';

export function throttleCsv(events: ThrottleEvent[]): string {
  const rows = events.map(({ at, host, phase, status, retryAfterMs, penaltyMs }) => [
    new Date(at).toISOString(),
    host,
    phase === 'detected' ? phase : 'retry started',
    status ?? 'timeout',
    retryAfterMs && retryAfterMs / SECOND,
    penaltyMs / SECOND,
  ]);
  return csvHeader(['time (UTC)', 'host', 'phase', 'status', 'Retry-After (s)', 'penalty (s)']) + csvRows(rows);
}
