import { DAY, HOUR, MINUTE, SECOND } from '../core/base/time';

const formats = new Map<string, Intl.NumberFormat>();

/** Two significant digits for small amounts, whole numbers for the rest. */
function inUnit(value: number, unit: string): string {
  let format = formats.get(unit);
  if (!format) {
    const digits = {
      maximumFractionDigits: 0,
      maximumSignificantDigits: 2,
      roundingPriority: 'morePrecision',
    } as const;
    format = new Intl.NumberFormat(undefined, {
      style: 'unit',
      unit,
      unitDisplay: unit === 'byte' ? 'long' : 'short',
      ...digits,
    });
    formats.set(unit, format);
  }
  return format.format(value);
}

export function formatBytes(bytes: number): string {
  const units = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return inUnit(bytes / 1000 ** power, units[power] ?? 'byte');
}

export function formatDuration(ms: number): string {
  if (ms < 90 * SECOND) return inUnit(ms / SECOND, 'second');
  if (ms < 90 * MINUTE) return inUnit(ms / MINUTE, 'minute');
  return ms < 2 * DAY ? inUnit(ms / HOUR, 'hour') : inUnit(ms / DAY, 'day');
}

/** For estimates and ages, where a fraction of a second would only flicker. */
export const formatRoughly = (ms: number): string => formatDuration(Math.max(1, Math.round(ms / SECOND)) * SECOND);

/** 3:10, or 1:03:10. */
export function formatCountdown(ms: number): string {
  if (ms >= 2 * DAY) return formatDuration(ms);
  const seconds = Math.max(0, Math.ceil(ms / SECOND));
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const front = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  return `${front}:${two(seconds)}`;
}

const times = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A time by the queue's clock, whose reading is `now`, as the user's own clock shows it. */
export function formatMoment(at: number, now: number): string {
  const moment = new Date(at - now + Date.now());
  return (moment.toDateString() === new Date().toDateString() ? times : dates).format(moment);
}

/** With its year, unless that is this one. */
export function formatDay(at: number): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(at).toLocaleDateString(undefined, { day: 'numeric', month: 'long', year });
}

/** A time by the system clock. */
export const formatTime = (at: number): string => dates.format(at);
