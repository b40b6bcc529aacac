import { DAY, HOUR, MINUTE, SECOND } from '../base/time';
import { PRESETS } from '../names/presets';
import { readPattern, type HostRule } from './rules';

export const DEFAULTS = {
  downloadsAtOnce: 8,
  requestsPerSecond: 20,
  burst: 10,
  atOncePerHost: 2,
  adaptive: true,
  minGapMs: 500,
  maxGapMs: MINUTE,
  retries: 4,
  backoffMs: SECOND,
  maxBackoffMs: MINUTE,
  cooldownMs: 0,
  longestWaitMs: 2 * HOUR,
  headerTimeoutMs: MINUTE,
  stallTimeoutMs: MINUTE,
  forgetAfterMs: DAY,
  learn: true,
  skipDisallowed: false,
  bytesPerSecond: 0,
  receipts: true,
  keepText: true,
  warnOfPublishers: true,
  notify: true,
  keepAwake: false,
  hideDownloads: false,
  /** What a new batch starts with. An empty format is files. */
  saveAs: '',
  template: PRESETS.flat,
  rules: [] as HostRule[],
};

export type Settings = typeof DEFAULTS;

type KeysOf<Value> = { [Key in keyof Settings]: Settings[Key] extends Value ? Key : never }[keyof Settings];
export type NumberSetting = KeysOf<number>;
export type SwitchSetting = KeysOf<boolean>;

/** What a field accepts, in the unit that people type. `unit` is the stored value of one such unit. */
export interface Range {
  min: number;
  max: number;
  unit: number;
  whole: boolean;
}

const count = (min: number, max: number): Range => ({ min, max, unit: 1, whole: true });
const amount = (min: number, max: number, unit: number): Range => ({ min, max, unit, whole: false });

export const RANGES: Record<NumberSetting, Range> = {
  downloadsAtOnce: count(1, 50),
  requestsPerSecond: amount(0, 500, 1),
  burst: count(1, 10_000),
  atOncePerHost: count(1, 6),
  minGapMs: amount(0, 86_400, SECOND),
  maxGapMs: amount(0, 86_400, SECOND),
  retries: count(0, 100),
  backoffMs: amount(0.1, 3600, SECOND),
  maxBackoffMs: amount(0.1, 86_400, SECOND),
  cooldownMs: amount(0, 86_400, SECOND),
  longestWaitMs: amount(1, 43_200, MINUTE),
  headerTimeoutMs: amount(1, 3600, SECOND),
  stallTimeoutMs: amount(1, 3600, SECOND),
  forgetAfterMs: amount(1, 2160, HOUR),
  bytesPerSecond: amount(0, 10_000_000, 1000),
};

export function inRange({ min, max, whole }: Range, typed: number): boolean {
  return typed >= min && typed <= max && (!whole || Number.isInteger(typed));
}

function isValidRule({ pattern, minGapMs = 0, atOncePerHost = 1 }: HostRule): boolean {
  return (
    readPattern(pattern) === pattern &&
    inRange(RANGES.minGapMs, minGapMs / SECOND) &&
    inRange(RANGES.atOncePerHost, atOncePerHost)
  );
}

/** Applies the changes that are in range. */
export function changeSettings(settings: Settings, changes: Partial<Settings>): Settings {
  const valid = Object.entries(changes).filter(([key, value]) => {
    if (!(key in DEFAULTS) || typeof value !== typeof DEFAULTS[key as keyof Settings]) return false;
    if (Array.isArray(value)) return value.every(isValidRule);
    const range = RANGES[key as NumberSetting];
    return typeof value !== 'number' || inRange(range, value / range.unit);
  });
  return { ...settings, ...Object.fromEntries(valid) };
}

/** Changes one host rule, and makes it if need be. With no `changes`, it removes the rule. */
export interface RuleChange {
  pattern: string;
  changes?: Partial<HostRule>;
}

export type SettingsChange = Partial<Settings> | RuleChange;

export function applyChange(settings: Settings, change: SettingsChange): Settings {
  if (!('pattern' in change)) return changeSettings(settings, change);
  const { pattern, changes } = change;
  const rules = new Map(settings.rules.map((rule) => [rule.pattern, rule]));
  if (changes) rules.set(pattern, { ...rules.get(pattern), ...changes, pattern });
  else rules.delete(pattern);
  return changeSettings(settings, { rules: [...rules.values()] });
}

/** The settings that differ from the defaults. Only these are stored, so that a better default reaches everyone. */
export function choices(settings: Settings): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => key === 'rules' || value !== DEFAULTS[key as keyof Settings]),
  );
}
