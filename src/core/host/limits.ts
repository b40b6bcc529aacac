import { isDown, probeWait } from '../pace/health';
import { gapMs, limitOf, waitOf, type PaceLimits, type PaceReason } from '../pace/pace';
import type { PublishedLimit } from '../pace/published';
import { quotaWait } from '../pace/quotas';
import { visitWait } from '../pace/visit';
import type { Gate } from '../schedule/scheduler';
import { latest, type Wait } from '../schedule/wait';
import type { HostRule } from '../settings/rules';
import type { Settings } from '../settings/settings';
import type { HostRecord } from './record';

/** Everything that can make a host wait. */
export type Reason =
  | PaceReason
  | 'visit'
  | 'trying'
  | 'quota'
  | 'robots'
  | 'down'
  | 'offline'
  | 'backlog'
  | 'detour'
  | 'parts'
  | 'tab'
  | 'hold'
  | 'pause';

/** A host expects a page's parts in a burst, so they keep this share of the user's minimum gap. */
const GAP_FOR_PARTS = 1 / 5;

export const untilFurtherNotice = (because: Reason): Wait<Reason> => ({ until: Infinity, because });

/** What a host's own record allows. */
export function gateOf(record: HostRecord, limits: PaceLimits, browsedAt?: number): Gate<Reason> {
  const { pace, health, quotas, hold, trying, paused, disguises } = record;
  const rest = disguises?.trial && { until: disguises.trial.notBefore, because: 'gap' as const };
  const user = hold && !trying ? untilFurtherNotice('hold') : paused ? untilFurtherNotice('pause') : undefined;
  const quota = quotaWait(quotas);
  const visit = browsedAt === undefined ? undefined : visitWait(browsedAt, pace.lastStartAt, gapMs(pace, limits));
  return {
    // After a quota's reset, one answer must tell how much there is.
    limit: isDown(health) || quota || trying ? 1 : limitOf(pace, limits),
    wait: latest<Reason>(user, probeWait(health), waitOf(pace, limits), quota, visit, rest),
  };
}

/** What a host may be held to: the user's settings and rule, and what the host itself has published or announced. */
export function limitsFor(
  { robots, quotas }: HostRecord,
  settings: Settings,
  { rule, published }: { rule: HostRule | undefined; published: PublishedLimit | undefined },
  forPart = false,
): PaceLimits {
  const { maxGapMs, adaptive, cooldownMs, learn } = settings;
  let minGapMs = rule?.minGapMs ?? settings.minGapMs * (forPart ? GAP_FOR_PARTS : 1);
  let source: PaceLimits['source'] = rule?.minGapMs === undefined ? 'minimum' : 'rule';
  const atOncePerHost = rule?.atOncePerHost ?? Math.min(settings.atOncePerHost, published?.atOncePerHost ?? Infinity);
  if (published && source === 'minimum') {
    const { minGapMs: leastMs = 0, bytesPerSecond } = published;
    if (leastMs > minGapMs || atOncePerHost < settings.atOncePerHost || bytesPerSecond) source = 'published';
    minGapMs = Math.max(minGapMs, leastMs);
  }
  if (quotas.gapMs > minGapMs) [minGapMs, source] = [quotas.gapMs, 'announced'];
  const crawlDelayMs = rule?.ignoreCrawlDelay ? 0 : crawlDelayOf(robots);
  if (crawlDelayMs > minGapMs) [minGapMs, source] = [crawlDelayMs, 'robots'];
  return { minGapMs, source, maxGapMs, atOncePerHost, adaptive, cooldownMs, learn };
}

export function crawlDelayOf(robots: HostRecord['robots']): number {
  let longestMs = 0;
  for (const name in robots) longestMs = Math.max(longestMs, robots[name]?.crawlDelayMs ?? 0);
  return longestMs;
}
