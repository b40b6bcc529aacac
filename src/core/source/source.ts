// What the user gave and chose, over time. Each run of it is a batch, of which only the latest is kept.
import { DAY, HOUR } from '../base/time';
import type { Cause } from '../http/failure';

export const PERIODS = { hourly: HOUR, daily: DAY, weekly: 7 * DAY };
export type Period = keyof typeof PERIODS;

/** `refreshed` pages differ only in what the site's pages share, which is one piece of news. */
export type News = Record<'added' | 'changed' | 'gone' | 'refreshed', number>;

/** Why a check has no result. */
export type CheckTrouble = Cause | 'cancelled';

export interface Run {
  at: number;
  /** A source's first run has neither. */
  news?: News;
  trouble?: CheckTrouble;
  /** How many items it could not check, where it has a result for the rest. */
  missed?: number;
  /** It stands for so many in a row that came to the same, of which it was the last. */
  times?: number;
}

export interface Source {
  id: number;
  /** The batch of its latest run, which holds its links and choices. */
  batch: number;
  /** The batches of earlier runs that are still to be taken into `runs` and deleted. */
  spent: number[];
  /** Those before the latest, oldest first. */
  runs: Run[];
  period?: Period;
  /** The user has removed its latest run from the list, and it is kept for its schedule. */
  isPutAway?: boolean;
  /** Whether any of its members is gone. */
  hasGone?: boolean;
  /** When its sitemap's dates last proved true. */
  datesProvedAt?: number;
}

const RUNS_KEPT = 500;
/** A sitemap's dates are put to the test again after this long. */
const TRUST_MS = 30 * DAY;

export const hasNews = (news: News | undefined): boolean => Object.values(news ?? {}).some(Boolean);

/** Runs in a row that found nothing, or failed alike, take one place. */
export function withRun(runs: Run[], run: Run): Run[] {
  const last = runs.at(-1);
  const gistOf = ({ news, trouble, missed = 0 }: Run): string | undefined =>
    trouble ?? (news && !hasNews(news) ? `quiet ${missed}` : undefined);
  const isAlike = last && gistOf(run) !== undefined && gistOf(run) === gistOf(last);
  return isAlike ? runs.with(-1, { ...run, times: (last.times ?? 1) + 1 }) : [...runs.slice(1 - RUNS_KEPT), run];
}

/** However many runs were missed, one is due. One that failed is tried again after an hour, then two, up to a day. */
export function nextRunAt({ period, runs }: Source, latest: Run): number {
  if (!period) return Infinity;
  const { times = 1 } = withRun(runs, latest).at(-1) ?? {};
  // An item that always fails must not turn a weekly check into a daily one.
  const failures = (latest.trouble ?? (latest.missed && times <= 3)) ? times : 0;
  return latest.at + Math.min(PERIODS[period], failures > 0 ? Math.min(HOUR * 2 ** (failures - 1), DAY) : Infinity);
}

export const trustsDates = ({ datesProvedAt = -Infinity }: Source, now: number): boolean =>
  now - datesProvedAt < TRUST_MS;
