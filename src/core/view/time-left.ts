import { floorMs } from '../pace/pace';
import type { Batch } from '../queue/batch';
import type { Host } from '../queue/hosts';
import type { Ledger } from '../queue/ledger';
import { SECOND } from '../time';

export interface Forecast {
  endsAt: number;
  /** The host that decides it; none if the overall limits do. */
  host?: string;
}

/** The host's settings count as this many links' worth of evidence beside its measured pace. */
const PRIOR_LINKS = 2;

/** When each going batch should end, from its hosts' own pace and waits. Links that wait for the user are left out. */
export function forecasts(ledger: Ledger): Map<Batch, Forecast> {
  const { now, settings } = ledger;
  const found = new Map<Batch, Forecast>();
  const work = new Map<Batch, { links: number; requestMs: number }>();

  for (const host of ledger.hosts.all()) {
    const { record, lanes } = host;
    if (record.hold || record.paused) continue;
    const { limit, wait } = ledger.gate(record.key);
    const stepMs = stepOf(ledger, host, limit);
    const isReal = wait && wait.until < Infinity && wait.because !== 'funnel';
    let at = Math.max(now, (isReal ? wait.until : now) - stepMs);
    for (const { batch, progress } of lanes) {
      if (!batch.isGoing || progress.left === 0) continue;
      at += progress.left * stepMs;
      if (at >= (found.get(batch)?.endsAt ?? now)) found.set(batch, { endsAt: at, host: record.key });
      const sum = work.get(batch) ?? { links: 0, requestMs: 0 };
      work.set(batch, {
        links: sum.links + progress.left,
        requestMs: sum.requestMs + progress.left * (record.meanRequestMs ?? 0),
      });
    }
  }

  const tokenMs = settings.requestsPerSecond === 0 ? 0 : SECOND / settings.requestsPerSecond;
  for (const [batch, { links, requestMs }] of work) {
    const endsAt = now + Math.max((links - settings.burst) * tokenMs, requestMs / settings.downloadsAtOnce);
    if (endsAt > (found.get(batch)?.endsAt ?? now)) found.set(batch, { endsAt });
  }
  return found;
}

/** The time that a host takes for each link: as measured, which covers its redirects, retries and quotas too. */
function stepOf(ledger: Ledger, host: Host, limit: number): number {
  const { pace, tempo, meanRequestMs = 0 } = host.record;
  const limits = ledger.limitsOf(host);
  const allowedMs = Math.max(limits.minGapMs, meanRequestMs / limit);
  const measuredMs = (tempo.ms + PRIOR_LINKS * allowedMs) / (tempo.links + PRIOR_LINKS);
  // The measure is flattered by an opening burst and inflated by the search for a limit; the limit itself is neither.
  const hasLimit = floorMs(pace, limits) > allowedMs;
  return hasLimit ? Math.sqrt(measuredMs * Math.min(pace.learned.sustainedMs, limits.maxGapMs)) : measuredMs;
}
