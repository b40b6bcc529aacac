import { SECOND } from '../base/time';

export interface Rate {
  /** Zero means no limit. */
  requestsPerSecond: number;
  burst: number;
}

/** The overall token bucket: how many tokens it held, and when. */
export interface Bucket {
  tokens: number;
  at: number;
}

export const fullBucket = (): Bucket => ({ tokens: Infinity, at: 0 });

export function nextTokenAt({ tokens, at }: Bucket, { requestsPerSecond }: Rate): number {
  if (requestsPerSecond === 0 || tokens >= 1) return -Infinity;
  return at + ((1 - tokens) * SECOND) / requestsPerSecond;
}

export function takeToken(bucket: Bucket, { requestsPerSecond, burst }: Rate, now: number): void {
  const earned = requestsPerSecond === 0 ? Infinity : ((now - bucket.at) * requestsPerSecond) / SECOND;
  bucket.tokens = Math.min(burst, bucket.tokens + earned) - 1;
  bucket.at = now;
}

export function returnToken(bucket: Bucket, { burst }: Rate): void {
  bucket.tokens = Math.min(burst, bucket.tokens + 1);
}
