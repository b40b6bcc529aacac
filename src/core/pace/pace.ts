import { latest, type Wait } from '../schedule/wait';
import { SECOND } from '../time';
import { halve, newConcurrency, raise, type Concurrency } from './concurrency';

/** The settings that bear on one host. */
export interface PaceLimits {
  minGapMs: number;
  maxGapMs: number;
  atOncePerHost: number;
  adaptive: boolean;
  cooldownMs: number;
}

/** A refusal, or with no status, a timeout. */
export interface Throttle {
  status?: number;
  retryAfterMs?: number;
}

export interface Penalty {
  at: number;
  until: number;
  because: 'penalty' | 'cooldown';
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
  penalty?: Penalty;
  /** The last throttle, until a later request succeeds. */
  throttle?: Throttle;
}

/** What must be remembered of a request to judge its answer. */
export interface Start {
  nth: number;
  at: number;
  previousAt: number;
  hadCompany: boolean;
}

export type PaceReason = 'gap' | 'throttled' | Penalty['because'];

export function newPace(): Pace {
  return { widenedMs: 0, lastStartAt: -Infinity, starts: 0, slowedAfter: 0, concurrency: newConcurrency() };
}

export function floorMs(_pace: Pace, limits: PaceLimits): number {
  return limits.minGapMs;
}

export function gapMs(pace: Pace, limits: PaceLimits): number {
  return Math.max(floorMs(pace, limits), Math.min(pace.widenedMs, limits.maxGapMs));
}

export function limitOf(pace: Pace, limits: PaceLimits): number {
  // Even with no gap and a fixed limit, requests must not leave a penalty all at once.
  if (pace.penalty && pace.throttle) return 1;
  return limits.adaptive ? Math.min(pace.concurrency.limit, limits.atOncePerHost) : limits.atOncePerHost;
}

export function waitOf(pace: Pace, limits: PaceLimits): Wait<PaceReason> | undefined {
  const gap = { until: pace.lastStartAt + gapMs(pace, limits), because: pace.throttle ? 'throttled' : 'gap' } as const;
  return latest<PaceReason>(pace.penalty, gap);
}

export function noteStart(pace: Pace, now: number, othersRunning: number): Start {
  const start = { nth: ++pace.starts, at: now, previousAt: pace.lastStartAt, hadCompany: othersRunning > 0 };
  pace.lastStartAt = now;
  return start;
}

/** Takes back the gap of a request that never left the browser. */
export function noteUnsent(pace: Pace, start: Start): void {
  if (start.nth === pace.starts) pace.lastStartAt = start.previousAt;
}

export function noteSuccess(pace: Pace, limits: PaceLimits, start: Start, now: number): void {
  if (start.nth <= pace.slowedAfter) return;
  pace.throttle = undefined;
  if (pace.penalty && pace.penalty.until <= now) pace.penalty = undefined;

  const floor = floorMs(pace, limits);
  const halfMs = gapMs(pace, limits) / 2;
  pace.widenedMs = halfMs <= floor || (floor === 0 && halfMs < SECOND) ? 0 : halfMs;
  if (pace.widenedMs === 0) raise(pace.concurrency, limits.atOncePerHost);
}

/** Returns the penalty that this throttle brought, in milliseconds. */
export function noteThrottle(pace: Pace, limits: PaceLimits, start: Start, throttle: Throttle, now: number): number {
  if (start.nth > pace.slowedAfter) slowDown(pace, limits, start, throttle);
  pace.throttle = throttle;

  const { status, retryAfterMs = 0 } = throttle;
  const penaltyMs = Math.max(retryAfterMs, limits.cooldownMs);
  if (penaltyMs > 0 && now + penaltyMs > (pace.penalty?.until ?? now)) {
    const because = penaltyMs === retryAfterMs ? 'penalty' : 'cooldown';
    pace.penalty = { at: now, until: now + penaltyMs, because, status };
  }
  return penaltyMs;
}

function slowDown(pace: Pace, limits: PaceLimits, start: Start, throttle: Throttle): void {
  const ranAlone = !start.hadCompany && start.nth === pace.starts;
  const canGoLower = limits.adaptive && !ranAlone && limitOf(pace, limits) > 1;
  if (limits.adaptive) halve(pace.concurrency, limits.atOncePerHost, ranAlone);
  if (!canGoLower && throttle.retryAfterMs === undefined) pace.widenedMs = 2 * gapMs(pace, limits) || SECOND;
  pace.slowedAfter = pace.starts;
}
