import { DAY, HOUR } from '../base/time';

export const PERIODS = { hourly: HOUR, daily: DAY, weekly: 7 * DAY };
export type Period = keyof typeof PERIODS;

/** A source that is checked again by itself. */
export interface Watch {
  /** Its latest batch, which holds its links and choices. */
  batch: number;
  period: Period;
  /** When that batch began. */
  lastAt: number;
}

/** However many runs were missed, one is due. */
export const nextRunAt = ({ lastAt, period }: Watch): number => lastAt + PERIODS[period];
