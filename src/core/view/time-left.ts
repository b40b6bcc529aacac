import { SECOND } from '../base/time';
import type { Lane } from '../batch/table';
import type { HostView } from '../host/host';
import { floorMs } from '../pace/pace';
import type { QueueView } from '../queue/view';
import { silentSince } from './host-rows';
import { stopperOf } from './stuck';

export interface Forecast {
  endsAt: number;
  /** The host that decides it; none if the overall limits do. */
  host?: string;
  /** Since when that host has been asked without answering, which leaves the end unknown. */
  silentSince?: number;
}

/** The host's settings count as this many links' worth of evidence beside its measured pace. */
const PRIOR_LINKS = 2;

/** When each going batch should end, from its hosts' own pace and waits. Links that wait for the user are left out. */
export function forecasts(
  queue: QueueView,
  stuck: Map<Lane, Map<HostView, number>>,
  now: number,
): Map<number, Forecast> {
  const { settings } = queue;
  const found = new Map<number, Forecast>();
  const work = new Map<number, { links: number; requestMs: number }>();
  if (queue.isAllPaused) return found;
  const held = new Map<Lane, number>();
  const hold = (lane: Lane, links: number): unknown => held.set(lane, (held.get(lane) ?? 0) + links);
  for (const { id, state } of queue.links()) if (/^(parked|paused|held)$/.test(state.is)) hold(queue.laneOf(id), 1);
  for (const [lane, hosts] of stuck) for (const links of hosts.values()) hold(lane, links);

  for (const host of queue.hosts()) {
    const { key, record } = host;
    if (stopperOf(queue, host, now)) continue;
    const { limit, wait } = queue.gate(key);
    const stepMs = stepOf(host, limit);
    const isReal = wait && wait.until < Infinity && wait.because !== 'backlog';
    let at = Math.max(now, (isReal ? wait.until : now) - stepMs);
    for (const lane of queue.lanesAt(key)) {
      const { batch } = lane;
      const left = lane.progress.left - (held.get(lane) ?? 0);
      if (!queue.batch(batch)?.isGoing || left === 0 || lane.holdsParts) continue;
      at += left * stepMs;
      if (at >= (found.get(batch)?.endsAt ?? now))
        found.set(batch, { endsAt: at, host: key, silentSince: silentSince(queue, host, now) });
      const sum = work.get(batch) ?? { links: 0, requestMs: 0 };
      work.set(batch, { links: sum.links + left, requestMs: sum.requestMs + left * (record.meanRequestMs ?? 0) });
    }
  }

  const tokenMs = settings.requestsPerSecond === 0 ? 0 : SECOND / settings.requestsPerSecond;
  for (const [batch, { links, requestMs }] of work) {
    const endsAt = now + Math.max((links - settings.burst) * tokenMs, requestMs / settings.downloadsAtOnce);
    if (endsAt > (found.get(batch)?.endsAt ?? now))
      found.set(batch, { endsAt, silentSince: found.get(batch)?.silentSince });
  }
  return found;
}

/** The time that a host takes for each link: as measured, which covers its redirects, retries and quotas too. */
function stepOf({ record, limits }: HostView, limit: number): number {
  const { pace, tempo, meanRequestMs = 0 } = record;
  const allowedMs = Math.max(limits.minGapMs, meanRequestMs / limit);
  const measuredMs = (tempo.ms + PRIOR_LINKS * allowedMs) / (tempo.links + PRIOR_LINKS);
  // The measure is flattered by an opening burst and inflated by the search for a limit; the limit itself is neither.
  const hasLimit = floorMs(pace, limits) > allowedMs;
  return hasLimit
    ? Math.sqrt(measuredMs * Math.min(pace.learned.last?.gapMs ?? pace.learned.estimateMs, limits.maxGapMs))
    : measuredMs;
}
