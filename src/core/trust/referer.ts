import type { Hop } from '../http/hop';
import { DEFAULT_POLICY, readPolicy, type Policy } from '../page/policy';
import { hostOf } from '../url/address';
import type { Requester } from './requester';

type Sent = 'full' | 'origin' | 'none';

/** What each policy sends to the same origin, to another, and from https to http. */
const SENT: ReadonlyMap<string, [same: Sent, other: Sent, downgrade: Sent]> = new Map<Policy, [Sent, Sent, Sent]>([
  ['no-referrer', ['none', 'none', 'none']],
  ['same-origin', ['full', 'none', 'none']],
  ['strict-origin', ['origin', 'origin', 'none']],
  ['origin', ['origin', 'origin', 'origin']],
  [DEFAULT_POLICY, ['full', 'origin', 'none']],
  ['origin-when-cross-origin', ['full', 'origin', 'origin']],
  ['no-referrer-when-downgrade', ['full', 'full', 'none']],
  ['unsafe-url', ['full', 'full', 'full']],
]);

/** The Referer that a browser would send to `url` after these redirects. What one hop has cut off stays off. */
export function refererFor({ page, referer: stated }: Requester, redirects: Hop[], url: string): string | undefined {
  let referer = page?.url ?? stated;
  // A list states the very header that it wants sent.
  let policy = page?.policy ?? 'unsafe-url';
  for (const hop of redirects) {
    referer = hop.named ? hop.url : apply(policy, referer, hop.url);
    policy = hop.named ? (hop.policy ?? DEFAULT_POLICY) : (readPolicy(hop.headers['referrer-policy']) ?? policy);
  }
  return apply(policy, referer, url);
}

function apply(policy: string, referer: string | undefined, url: string): string | undefined {
  if (referer === undefined) return undefined;
  const [from, to] = [new URL(referer), new URL(url)];
  const isSecure = (one: URL): boolean =>
    one.protocol === 'https:' || /(^|\.)localhost$|^127\.[\d.]+$|^\[::1\]$/.test(hostOf(one));
  const sent = SENT.get(policy)?.[from.origin === to.origin ? 0 : isSecure(from) && !isSecure(to) ? 2 : 1] ?? 'none';
  const full = from.origin + from.pathname + from.search;
  if (sent === 'none') return undefined;
  return sent === 'full' && full.length <= 4096 ? full : `${from.origin}/`;
}
