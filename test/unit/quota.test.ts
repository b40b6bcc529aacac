import { expect, test } from 'vitest';
import { readAnnouncement } from '../../src/core/http/quota';
import { hopFor } from '../support/simulation';

const AT = Date.UTC(2027, 0, 1);
const read = (headers, at = AT) => readAnnouncement(hopFor('http://x/', at, { headers }))?.windows;
const reset = (value) => ({ 'x-ratelimit-remaining': 7, 'x-ratelimit-reset': value });

test.each([
  { ratelimit: '"day";r=7;t=30' },
  { ratelimit: 'day;r=7', 'ratelimit-policy': 'day;q=10;w=30' },
  { ratelimit: '"bytes";r=0;t=9, "day";r=7;t=30', 'ratelimit-policy': '"bytes";q=65535;qu="content-bytes";w=9' },
  { ratelimit: 'limit=10, remaining=7, reset=30' },
  { 'ratelimit-remaining': 7, 'ratelimit-reset': 30, 'ratelimit-limit': '10, 10;w=60' },
  { 'x-rate-limit-remaining': '7.0', 'x-rate-limit-reset': 30 },
  { ...reset(5), 'x-ratelimit-reset-after': 30 },
  reset(AT / 1000 + 30),
  reset(AT + 30_000),
  reset('Fri, 01 Jan 2027 00:00:30 GMT'),
  reset('2027-01-01T01:00:30+01:00'),
  { ...reset(30), age: 0 },
])('%o leaves 7 for 30 s', (headers) => expect(read(headers)).toEqual([{ remaining: 7, resetMs: 30_000 }]));

test("a reset time is read against the host's clock", () => {
  expect(read({ ...reset(AT / 1000 + 30), date: 'Fri, 01 Jan 2027 00:00:00 GMT' }, AT + 3_600_000)[0].resetMs).toBe(
    30_000,
  );
});

test.each([
  { ratelimit: '"a";r=;;' },
  { ratelimit: '"a";r=-1;t=5' },
  { ratelimit: '"a";r="7";t=5' },
  { 'x-ratelimit-remaining': 7 },
  { 'x-ratelimit-remaining': 'many', 'x-ratelimit-reset': 5 },
  { ...reset(30), 'x-ratelimit-limit': 5 },
  { ...reset(30), age: 12 },
  reset(AT / 1000 - 30),
  reset(999_999_999),
  reset('soon'),
  { 'ratelimit-policy': '"a";q=0;w=60' },
  { 'ratelimit-policy': '"a";q=2;w=60;qu="concurrent-requests"' },
])('%o is ignored', (headers) => expect(read(headers)).toBeUndefined());
