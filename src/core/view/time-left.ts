import { floorMs } from '../pace/pace';
import type { Batch } from '../queue/batch';
import type { Ledger } from '../queue/ledger';
import { SECOND } from '../time';

export interface Forecast {
  endsAt: number;
  /** The host that decides it; none if the overall limits do. */
  host?: string;
}

/** When each going batch should end, from its hosts' own pace and waits. Links that wait for the user are left out. */
export function forecasts(ledger: Ledger): Map<Batch, Forecast> {
  const { now, settings } = ledger;
  const found = new Map<Batch, Forecast>();
  const work = new Map<Batch, { links: number; requestMs: number }>();

  for (const host of ledger.hosts.all()) {
    const { record, lanes } = host;
    const { limit, wait } = ledger.gate(record.key);
    if (record.hold || record.paused) continue;
    const requestMs = record.meanRequestMs ?? 0;
    const stepMs = Math.max(floorMs(record.pace, ledger.limitsOf(host)), requestMs / limit);
    let at = Math.max(now, wait && wait.until < Infinity ? wait.until : now) + requestMs - stepMs;
    for (const { batch, progress } of lanes) {
      if (!batch.isGoing || progress.left === 0) continue;
      at += progress.left * stepMs;
      if (at >= (found.get(batch)?.endsAt ?? now)) found.set(batch, { endsAt: at, host: record.key });
      const sum = work.get(batch) ?? { links: 0, requestMs: 0 };
      work.set(batch, { links: sum.links + progress.left, requestMs: sum.requestMs + progress.left * requestMs });
    }
  }

  const tokenMs = settings.requestsPerSecond === 0 ? 0 : SECOND / settings.requestsPerSecond;
  for (const [batch, { links, requestMs }] of work) {
    const endsAt = now + Math.max((links - settings.burst) * tokenMs, requestMs / settings.downloadsAtOnce);
    if (endsAt > (found.get(batch)?.endsAt ?? now)) found.set(batch, { endsAt });
  }
  return found;
}
