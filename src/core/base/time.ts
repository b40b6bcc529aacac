export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A number from 0 up to 1. The core is handed its chance, as it is handed its time. */
export type Random = () => number;

/** What the clock must remember across restarts. */
export interface ClockState {
  /** The last time it gave. */
  at: number;
  /** How far it runs ahead of the system clock. */
  aheadMs: number;
}

/**
 * The next reading of a clock that never goes back, so that setting the system clock back stalls nothing.
 * A jump forward cannot be told from sleep, during which penalties do run out, so it counts as time passed.
 * `steadyMs` is how much time is known to have passed since the last reading.
 */
export function nextReading({ at, aheadMs }: ClockState, systemTime: number, steadyMs: number): ClockState {
  const lagMs = at + steadyMs - (systemTime + aheadMs);
  // The two clocks round differently, so a small lag is noise.
  const corrected = lagMs > SECOND ? aheadMs + lagMs : aheadMs;
  return { at: Math.max(at, systemTime + corrected), aheadMs: corrected };
}
