// What is kept of a host's past only to show it: its last requests, its gap over time, and its real pace.
import { MINUTE, SECOND } from '../base/time';

/** How far back the timeline looks. */
export const TIMELINE_MS = MINUTE;

export interface Bar {
  at: number;
  /** None while it runs. */
  endedAt?: number;
  ending?: 'refused' | 'failed';
  penaltyUntil?: number;
}

export type GapPoint = readonly [at: number, gapMs: number, floorMs: number];

/** Links that ended and the time they took, both fading so that the recent past counts most. */
export interface Tempo {
  links: number;
  ms: number;
  /** When the time was last counted. */
  at: number;
}

const MOST_BARS = 150;
const MOST_POINTS = 120;
/** A change of under this share is not worth a point. */
const VISIBLE_CHANGE = 0.03;
const TEMPO_MEMORY_LINKS = 200;
/** Longer than this since the host could have been asked is a break, not its pace. */
const BREAK_MS = 10 * SECOND;

export function addBar(bars: Bar[], at: number): Bar {
  const bar = { at };
  if (bars.push(bar) > MOST_BARS) bars.shift();
  return bar;
}

export function barsInView(bars: readonly Bar[], now: number): Bar[] {
  return bars.filter(({ endedAt = now, penaltyUntil = 0 }) => Math.max(endedAt, penaltyUntil) > now - TIMELINE_MS);
}

const isAlike = (ms: number, beforeMs: number): boolean => Math.abs(ms - beforeMs) <= VISIBLE_CHANGE * beforeMs;

/** When the log is full, its older half is thinned, so that it always reaches back to the start. */
export function logGap(log: GapPoint[], point: GapPoint): void {
  const last = log.at(-1);
  if (last && isAlike(point[1], last[1]) && isAlike(point[2], last[2])) return;
  if (log.push(point) > MOST_POINTS) log.unshift(...log.splice(0, MOST_POINTS / 2).filter((_, nth) => nth % 2 === 0));
}

/** A request starts that its host would have allowed at `dueAt`. */
export function skipBreak(tempo: Tempo, dueAt: number, now: number): void {
  if (now - Math.max(dueAt, tempo.at) > BREAK_MS) tempo.at = now;
}

export function countLink(tempo: Tempo, now: number): void {
  const fade = 1 - 1 / TEMPO_MEMORY_LINKS;
  tempo.links = tempo.links * fade + 1;
  tempo.ms = tempo.ms * fade + (now - tempo.at);
  tempo.at = now;
}

export const newTempo = (at = -Infinity): Tempo => ({ links: 0, ms: 0, at });
