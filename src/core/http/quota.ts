import { parseDictionary, parseList, Token, type BareItem } from 'structured-headers';
import { DAY, SECOND } from '../base/time';
import { parseHttpDate } from './date';
import type { HeaderMap, Hop } from './hop';
import { hostTime, retryAfterMs } from './retry-after';

export interface Announced {
  remaining: number;
  resetMs: number;
}

export interface Announcement {
  windows: Announced[];
  /** The even pace of a policy that came with no word of what is left, else 0. */
  gapMs: number;
}

/** What a header claims, before it is checked. */
interface Claim {
  remaining?: number;
  resetMs?: number;
  limit?: number;
}

/** No quota lasts longer; a larger number is a misread date. */
const LONGEST_WINDOW_MS = 400 * DAY;
const PREFIXES = ['ratelimit', 'x-ratelimit', 'x-rate-limit'];

/** The request quotas that a reply announces, if any. To add a form of header, add a reader here. */
export function readAnnouncement(reply: Hop): Announcement | undefined {
  const { headers, status } = reply;
  // A cached reply tells of somebody else's quota.
  if (Number(headers.age) > 0) return undefined;
  const policies = readPolicies(headers);
  const claims = [
    ...readStructured(headers, policies),
    ...readCombined(headers),
    ...PREFIXES.map((prefix) => readSeparate(reply, prefix)),
  ];
  const windows = claims.flatMap(({ remaining = -1, resetMs = -1, limit = Infinity }) => {
    const sound = remaining >= 0 && remaining <= limit && resetMs >= 0 && resetMs <= LONGEST_WINDOW_MS;
    // A reset that is rounded down to zero is still to come.
    return sound ? { remaining: Math.floor(remaining), resetMs: resetMs || SECOND } : [];
  });
  const gapMs = windows.length > 0 ? 0 : Math.max(0, ...[...policies.values()].map((policy) => policy?.gapMs ?? 0));
  if (windows.length === 0 && gapMs === 0) return undefined;
  const overruled = [429, 503, 403].includes(status) && retryAfterMs(reply) !== undefined;
  return { windows: overruled ? [] : windows, gapMs };
}

/** How long until a quota that is used up comes back. */
export function quotaWaitMs(reply: Hop): number | undefined {
  const spent = readAnnouncement(reply)?.windows.filter(({ remaining }) => remaining === 0) ?? [];
  return spent.length > 0 ? Math.max(...spent.map(({ resetMs }) => resetMs)) : undefined;
}

/** By name. A policy that counts something other than requests is there, but undefined. */
type Policies = Map<string, { limit?: number; windowMs?: number; gapMs?: number } | undefined>;

/** `RateLimit-Policy: "files";q=100;w=60`, or in earlier drafts `100;w=60`. */
function readPolicies(headers: HeaderMap): Policies {
  return new Map(
    members(headers['ratelimit-policy']).map(([name, parameters]) => {
      const [limit, windowMs] = [numberIn(parameters.get('q') ?? name), inMs(parameters.get('w'))];
      const gapMs = limit && windowMs && limit > 0 && windowMs <= LONGEST_WINDOW_MS ? windowMs / limit : undefined;
      return [
        textOf(name),
        textOf(parameters.get('qu') ?? 'requests') === 'requests' ? { limit, windowMs, gapMs } : undefined,
      ];
    }),
  );
}

/** `RateLimit: "files";r=50;t=30` */
function readStructured(headers: HeaderMap, policies: Policies): Claim[] {
  return members(headers.ratelimit).flatMap(([name, parameters]) => {
    const policy = policies.get(textOf(name));
    if (!policy && policies.has(textOf(name))) return [];
    return {
      remaining: numberIn(parameters.get('r')),
      resetMs: inMs(parameters.get('t')) ?? policy?.windowMs,
      limit: policy?.limit,
    };
  });
}

/** `RateLimit: limit=100, remaining=50, reset=30` */
function readCombined({ ratelimit }: HeaderMap): Claim[] {
  const fields = parsed(parseDictionary, ratelimit);
  const field = (name: string): unknown => fields?.get(name)?.[0];
  return [{ remaining: numberIn(field('remaining')), resetMs: inMs(field('reset')), limit: numberIn(field('limit')) }];
}

/** `X-RateLimit-Remaining: 50` beside `X-RateLimit-Reset`, and the like. */
function readSeparate(reply: Hop, prefix: string): Claim {
  const field = (name: string): string | undefined => reply.headers[`${prefix}-${name}`];
  const remaining = field('remaining');
  if (remaining === undefined) return {};
  const resetMs = inMs(plainNumber(field('reset-after'))) ?? readReset(field('reset'), reply);
  return { remaining: plainNumber(remaining), resetMs, limit: plainNumber(field('limit')) };
}

/** Seconds to go, seconds or milliseconds since 1970, or a date. */
function readReset(text: string | undefined, reply: Hop): number | undefined {
  const number = plainNumber(text);
  if (number !== undefined && number < 1e9) return number * SECOND;
  const isoTime = /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:?\d\d)$/.test(text ?? '') ? Date.parse(text ?? '') : undefined;
  const at =
    number === undefined ? (parseHttpDate(text, reply.at) ?? isoTime) : number < 1e12 ? number * SECOND : number;
  return at && at - hostTime(reply);
}

function members(header: string | undefined): [BareItem, Map<string, BareItem>][] {
  return (
    parsed(parseList, header)?.flatMap(([value, parameters]) => (Array.isArray(value) ? [] : [[value, parameters]])) ??
    []
  );
}

function parsed<Value>(parse: (header: string) => Value, header: string | undefined): Value | undefined {
  try {
    return header === undefined ? undefined : parse(header);
  } catch {
    return undefined;
  }
}

const plainNumber = (text = ''): number | undefined => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined);
const numberIn = (item: unknown): number | undefined => (typeof item === 'number' ? item : undefined);
const inMs = (seconds: unknown): number | undefined => (typeof seconds === 'number' ? seconds * SECOND : undefined);
const textOf = (item: BareItem): string =>
  typeof item === 'object' && !(item instanceof Token) ? '' : item.toString();
