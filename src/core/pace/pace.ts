import type { Frozen } from '../base/readonly';
import { SECOND } from '../base/time';
import { latest, type Wait } from '../schedule/wait';
import { halve, judgeConnection, newConcurrency, raise, type Concurrency } from './concurrency';
import { learnedGapMs, learnFromAcceptance, learnFromRefusal, newLearned, skipIdleTime, type Learned } from './floor';
import { easedGapMs, newStrain, noteWait, type Strain } from './strain';

/** The settings that bear on one host. */
export interface PaceLimits {
  minGapMs: number;
  /** Where that minimum comes from. */
  source: 'minimum' | 'rule' | 'published' | 'announced' | 'robots';
  maxGapMs: number;
  atOncePerHost: number;
  adaptive: boolean;
  cooldownMs: number;
  learn: boolean;
}

/** A refusal, or with no status, a timeout. */
export interface Throttle {
  status?: number;
  retryAfterMs?: number;
}

export interface Penalty {
  at: number;
  until: number;
  because: 'penalty' | 'cooldown' | 'quota';
  status?: number;
}

/** What one host's answers have made of its gap, concurrency and penalty. */
export interface Pace {
  /** The gap while throttling has it above its floor, else 0. */
  widenedMs: number;
  lastStartAt: number;
  starts: number;
  /** `starts` at the last slowdown: requests up to that one belong to a round that has been counted. */
  slowedAfter: number;
  concurrency: Concurrency;
  learned: Learned;
  strain?: Strain;
  penalty?: Penalty;
  /** The last throttle, until a later request succeeds. */
  throttle?: Throttle;
}

/** What must be remembered of a request to judge its answer. */
export interface Start {
  nth: number;
  at: number;
  /** When the host would have allowed it. */
  dueAt: number;
  previousAt: number;
  /** How many other requests to the host were under way. */
  others: number;
}

export type PaceReason = 'gap' | 'throttled' | Penalty['because'];

/** A request this much later than it was allowed says nothing of how long the host needs. */
const IDLE_MS = 10 * SECOND;

export function newPace(): Pace {
  return {
    widenedMs: 0,
    lastStartAt: -Infinity,
    starts: 0,
    slowedAfter: 0,
    concurrency: newConcurrency(),
    learned: newLearned(),
  };
}

/** The gap that successes come back to. */
export function floorMs({ learned }: Frozen<Pace>, { minGapMs, maxGapMs, learn }: PaceLimits): number {
  return learn ? Math.max(minGapMs, Math.min(learnedGapMs(learned), maxGapMs)) : minGapMs;
}

export const isEased = ({ strain }: Frozen<Pace>, { learn }: PaceLimits): boolean =>
  learn && strain?.eased !== undefined;

export function gapMs(pace: Pace, limits: PaceLimits): number {
  const widenedMs = Math.max(pace.widenedMs, limits.learn ? easedGapMs(pace.strain) : 0);
  return Math.max(floorMs(pace, limits), Math.min(widenedMs, limits.maxGapMs));
}

export function limitOf(pace: Pace, limits: PaceLimits): number {
  // Even with no gap and a fixed limit, requests must not leave a penalty all at once.
  if (pace.penalty && pace.throttle) return 1;
  if (limits.adaptive && isEased(pace, limits)) return 1;
  return limits.adaptive ? Math.min(pace.concurrency.limit, limits.atOncePerHost) : limits.atOncePerHost;
}

export function waitOf(pace: Pace, limits: PaceLimits): Wait<PaceReason> | undefined {
  const gap = { until: pace.lastStartAt + gapMs(pace, limits), because: pace.throttle ? 'throttled' : 'gap' } as const;
  return latest<PaceReason>(pace.penalty, gap);
}

export function noteStart(pace: Pace, limits: PaceLimits, now: number, others: number): Start {
  const dueAt = waitOf(pace, limits)?.until ?? now;
  const start = { nth: ++pace.starts, at: now, dueAt, previousAt: pace.lastStartAt, others };
  pace.lastStartAt = now;
  if (now - dueAt > IDLE_MS) skipIdleTime(pace.learned, now - dueAt);
  return start;
}

/** Takes back the gap of a request that never left the browser. */
export function noteUnsent(pace: Pace, start: Start): void {
  if (start.nth === pace.starts) pace.lastStartAt = start.previousAt;
}

/** Any answer but a refusal shows that the host's limiter let the request through. */
export function noteAccepted(pace: Pace, limits: PaceLimits, start: Start): void {
  if (limits.learn && start.nth > pace.slowedAfter) learnFromAcceptance(pace.learned, start.at);
}

/** How long a file took to begin, and to arrive from then on. */
export function noteTimes(pace: Pace, limits: PaceLimits, start: Start, waitMs: number, bodyMs: number): void {
  // Where the body takes longer, the line is what is slow, and a full line delays every answer.
  const isHostsTime = waitMs >= bodyMs;
  if (isHostsTime && limits.adaptive) judgeConnection(pace.concurrency, start.others, waitMs);
  const strain = (pace.strain ??= newStrain(waitMs));
  noteWait(strain, isHostsTime ? waitMs : Math.min(waitMs, strain.bestMs));
}

export function penalise(pace: Pace, penalty: Penalty): void {
  if (penalty.until > (pace.penalty?.until ?? penalty.at)) pace.penalty = penalty;
}

export function noteSuccess(pace: Pace, limits: PaceLimits, start: Start, now: number): void {
  if (start.nth <= pace.slowedAfter) return;
  pace.throttle = undefined;
  if (pace.penalty && pace.penalty.until <= now) pace.penalty = undefined;

  const floor = floorMs(pace, limits);
  const halfMs = Math.min(pace.widenedMs, limits.maxGapMs) / 2;
  pace.widenedMs = halfMs <= floor || (floor === 0 && halfMs < SECOND) ? 0 : halfMs;
  if (pace.widenedMs === 0) raise(pace.concurrency, limits.atOncePerHost);
}

/** Returns the penalty that this throttle brought, in milliseconds. */
export function noteThrottle(pace: Pace, limits: PaceLimits, start: Start, throttle: Throttle, now: number): number {
  if (start.nth > pace.slowedAfter) slowDown(pace, limits, start, throttle);
  pace.throttle = throttle;

  const { status, retryAfterMs = 0 } = throttle;
  const penaltyMs = Math.max(retryAfterMs, limits.cooldownMs);
  const because = penaltyMs === retryAfterMs ? 'penalty' : 'cooldown';
  if (penaltyMs > 0) penalise(pace, { at: now, until: now + penaltyMs, because, status });
  return penaltyMs;
}

function slowDown(pace: Pace, limits: PaceLimits, start: Start, throttle: Throttle): void {
  const ranAlone = start.others === 0 && start.nth === pace.starts;
  const canGoLower = limits.adaptive && !ranAlone && limitOf(pace, limits) > 1;
  if (limits.adaptive) halve(pace.concurrency, limits.atOncePerHost, ranAlone);
  const isAboutPace = limits.learn && !canGoLower && throttle.status !== undefined;
  if (isAboutPace) learnFromRefusal(pace.learned, gapMs(pace, limits));
  if (!canGoLower && throttle.retryAfterMs === undefined) pace.widenedMs = 2 * gapMs(pace, limits) || SECOND;
  pace.slowedAfter = pace.starts;
}
