import { MINUTE } from '../base/time';
import type { HostView } from '../host/host';
import { crawlDelayOf, type Reason } from '../host/limits';
import { barsInView, type Bar } from '../host/timeline';
import type { ActiveLink } from '../link/state';
import { addProgress, noProgress, type Progress } from '../link/status';
import { floorMs, isEased, type PaceLimits } from '../pace/pace';
import { tightest } from '../pace/quotas';
import type { QueueView } from '../queue/view';
import type { HostRule } from '../settings/rules';
import { shownHold, type ShownHold } from './holds';

/** A busy host passes through three of the scheduler's states with every file, so people are shown these. */
export const SHOWN_STATES = ['needsYou', 'working', 'deferred', 'paused', 'inactive'] as const;
export type ShownState = (typeof SHOWN_STATES)[number];

export type Standing =
  | { state: 'working' | 'paused' | 'inactive' }
  /** `at`: the hold is that of another host, to which its links lead. */
  | { state: 'needsYou'; hold: ShownHold; at?: string }
  | { state: 'deferred'; because: DeferredReason; until: number; status?: number };

/** These waits are part of ordinary work, or are shown as states of their own. */
const UNTOLD = ['gap', 'backlog', 'detour', 'parts', 'tab', 'robots', 'hold', 'pause'] as const;
export type DeferredReason = Exclude<Reason, (typeof UNTOLD)[number]> | 'backoff';
const isTold = (because: Reason | 'backoff'): because is DeferredReason => !UNTOLD.some((one) => one === because);

export interface HostRow {
  key: string;
  standing: Standing;
  progress: Progress;
  gapMs: number;
  floorMs: number;
  /** What sets its gap. */
  source: PaceLimits['source'] | 'learned' | 'widened' | 'eased';
  quota?: { left: number; resetAt: number };
  crawlDelayMs: number;
  rule?: HostRule;
  /** Its hosts were found to stand behind one limiter, or seem to. */
  isGroup: boolean;
  atOnce: number;
  bars: Bar[];
  running: number;
  lastFileAt?: number;
  /** One that stands, whatever the state. */
  penalty?: { at: number; until: number };
  pausedItself: boolean;
  /** The host whose queue its redirects are waiting in. */
  waitsFor?: string;
  /** Since when it has been asked and has not answered. */
  silentSince?: number;
}

/** The links under way, by the host that lists them. */
export function linksByHost(queue: QueueView): Map<HostView | undefined, ActiveLink[]> {
  const found = new Map<HostView | undefined, ActiveLink[]>();
  for (const link of queue.links()) {
    const host = queue.host(queue.laneOf(link.id).host);
    if (!found.get(host)?.push(link)) found.set(host, [link]);
  }
  return found;
}

export function standingOf(queue: QueueView, host: HostView, now: number, ownLinks: ActiveLink[] = []): Standing {
  const { key, hold, paused } = host.record;
  const { is } = queue.stateOf(key, now);
  const isIdle = is === 'inactive' || is === 'unknown';
  if (isIdle && !(hold && queue.holdsUpOthers(key))) {
    const standing = idleStanding(queue, key, ownLinks);
    const isPaused = standing.state === 'inactive' ? paused : standing.state === 'working' && queue.isAllPaused;
    return isPaused ? { state: 'paused' } : standing;
  }
  if (hold) return { state: 'needsYou', hold: shownHold(hold) };
  if (paused || queue.isAllPaused) return { state: 'paused' };
  return heldAt(heldTarget(queue, key, now)) ?? deferral(queue, host, now) ?? { state: 'working' };
}

const heldAt = (target: HostView | undefined): Standing | undefined =>
  target?.record.hold && { state: 'needsYou', hold: shownHold(target.record.hold), at: target.key };

/** The held host that keeps this one's links from going out. */
export function heldTarget(queue: QueueView, key: string, now: number): HostView | undefined {
  const { wait } = queue.gate(key);
  const isHeldBack = queue.needsUser(key) || (wait?.because === 'backlog' && wait.until > now + MINUTE);
  const target = isHeldBack ? queue.targetOf(key) : undefined;
  return target?.record.hold ? target : undefined;
}

/** Since when a host has been asked without answering. */
export function silentSince(queue: QueueView, { key, bars, record }: HostView, now: number): number | undefined {
  const requests = queue.requestsAt(key);
  if (requests.length === 0 || requests.some(({ heard }) => heard)) return undefined;
  const lastAnswer = bars.findLastIndex(({ endedAt, ending }) => endedAt !== undefined && ending !== 'failed');
  const since = bars[lastAnswer + 1]?.at ?? now;
  return record.health.unserved > 0 ? since : Math.max(since, Math.min(...requests.map(({ at }) => at)));
}

export function hostRow(queue: QueueView, host: HostView, standing: Standing, now: number): HostRow {
  const { limits, gapMs, rule } = host;
  const { key, pace, quotas, robots, lastFileAt, paused } = host.record;
  const progress = noProgress();
  for (const lane of queue.lanesAt(key)) if (!lane.holdsParts) addProgress(progress, lane.progress);
  const { limit, wait } = queue.gate(key);
  const quota = tightest(quotas);
  return {
    key,
    standing,
    progress,
    gapMs,
    floorMs: floorMs(pace, limits),
    source: sourceOf(host),
    quota: quota && { left: quota.left, resetAt: quota.resetAt },
    crawlDelayMs: crawlDelayOf(robots),
    rule,
    isGroup: host.record.group !== undefined,
    atOnce: limit,
    bars: barsInView(host.bars, now),
    running: queue.requestsAt(key).length,
    lastFileAt,
    penalty: pace.penalty && pace.penalty.until > now ? { at: pace.penalty.at, until: pace.penalty.until } : undefined,
    pausedItself: paused,
    silentSince: silentSince(queue, host, now),
    waitsFor: wait?.because === 'backlog' && wait.until > now ? queue.targetOf(key)?.key : undefined,
  };
}

function sourceOf({ record: { pace, quotas }, limits, gapMs }: HostView): HostRow['source'] {
  const floor = floorMs(pace, limits);
  if (gapMs > floor) return isEased(pace, limits) && gapMs > pace.widenedMs ? 'eased' : 'widened';
  if (quotas.windows.length > 0) return 'announced';
  return floor > limits.minGapMs ? 'learned' : limits.source;
}

function deferral(queue: QueueView, { key, isDown, record: { pace } }: HostView, now: number): Standing | undefined {
  if (queue.outage) return { state: 'deferred', because: 'offline', until: queue.outage.nextTryAt };
  const state = queue.stateOf(key, now);
  const wait = state.is === 'deferred' ? state : queue.gate(key).wait;
  if (isDown) return { state: 'deferred', because: 'down', until: wait?.until ?? now };
  if (!wait || wait.until <= now || !isTold(wait.because)) return undefined;
  const status = wait.because === 'penalty' ? pace.penalty?.status : pace.throttle?.status;
  return { state: 'deferred', because: wait.because, until: wait.until, status };
}

/** A host with no request to make may still have links that are paused, being saved, or at another host. */
function idleStanding(queue: QueueView, key: string, ownLinks: ActiveLink[]): Standing {
  const phases = [...queue.lanesAt(key)].flatMap(
    ({ batch, progress }) => (progress.left > 0 && queue.batch(batch)?.phase) || [],
  );
  if (phases.length === 0) return { state: 'inactive' };
  const going = ownLinks.filter(({ id }) => queue.batchOf(id).isGoing);
  const holdOn = ({ state, host }: ActiveLink): Standing | undefined =>
    state.is === 'waiting' ? heldAt(queue.host(host)) : undefined;
  if (going.some((link) => !holdOn(link) && !['paused', 'held', 'doubted'].includes(link.state.is)))
    return { state: 'working' };
  const held = going.map(holdOn).find(Boolean);
  if (held) return held;
  if (phases.some(({ is }) => is === 'writing')) return { state: 'working' };
  const isUnsaved = going.some(({ state }) => state.is === 'held') || phases.some((phase) => 'trouble' in phase);
  return isUnsaved ? { state: 'needsYou', hold: { cause: 'saving' } } : { state: 'paused' };
}
