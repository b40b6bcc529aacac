import { expect, test } from 'vitest';
import { retryAfterMs } from '../../src/core/http/retry-after';

const at = Date.UTC(2027, 0, 6, 8, 0, 0);
const read = (value, date) => retryAfterMs({ url: '', status: 429, at, headers: { 'retry-after': value, date } });

test.each([
  ['120', 120_000],
  [' 007 ', 7000],
  ['1.5', 1500],
  ['5, 9', 9000],
  ['Wed, 06 Jan 2027 08:00:30 GMT', 30_000],
  ['Wednesday, 06-Jan-27 08:00:30 GMT', 30_000],
  ['Wed Jan  6 08:00:30 2027', 30_000],
  ['Wed, 06 Jan 2027 08:00:30 GMT, Wed, 06 Jan 2027 08:00:40 GMT', 40_000],
])('%s is a wait of %i ms', (value, ms) => expect(read(value)).toBe(ms));

test.each([
  undefined,
  '',
  '0',
  '-5',
  '1e3',
  '0x10',
  'soon',
  '5 minutes',
  'Tue, 05 Jan 2027 08:00:00 GMT',
  'Sunday, 06-Nov-94 08:49:37 GMT',
  'Wed, 31 Feb 2027 08:00:00 GMT',
  'Wed, 06 Jan 2027 25:00:00 GMT',
])('%s counts as absent', (value) => expect(read(value)).toBeUndefined());

test("a date is read against the reply's own Date, or failing that, ours", () => {
  expect(read('Wed, 06 Jan 2027 07:00:08 GMT', 'Wed, 06 Jan 2027 07:00:00 GMT')).toBe(8000);
  expect(read('Wed, 06 Jan 2027 08:00:08 GMT', 'yesterday')).toBe(8000);
});

test('an absurd wait is still a time', () => {
  expect(new Date(at + read('9'.repeat(400))).getUTCFullYear()).toBe(2127);
});
