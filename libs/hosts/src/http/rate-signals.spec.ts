import { expect, test } from '@jest/globals';
import { bitbucketApi } from '../bitbucket/api.js';
import { quotaIn } from './quota-report.js';
import { countedUntil, withRequest } from './quota.js';
import { reservedUntil, throttledUntil } from './rate-signals.js';

const NOW = Date.UTC(2030, 0, 1);
const after = (seconds: number) => NOW + seconds * 1000;
const quota = (remaining: number, reset = after(900) / 1000) => ({
  'x-ratelimit-limit': '100',
  'x-ratelimit-remaining': String(remaining),
  'x-ratelimit-reset': String(reset),
});

test.each([
  ['Retry-After comes first', 403, { ...quota(0), 'retry-after': '7' }, '', after(7)],
  ['Retry-After may be a date', 429, { 'retry-after': new Date(after(30)).toUTCString() }, '', after(30)],
  ['a spent quota lasts until its reset', 403, quota(0), '', after(900)],
  ['a reset may count from now', 429, quota(0, 120), '', after(120)],
  ['a secondary limit lasts a minute', 403, quota(50), 'You have exceeded a secondary rate limit', after(60)],
  ['so does a bare 429', 429, {}, '', after(60)],
  ['and commenting too fast', 422, {}, 'was submitted too quickly', after(60)],
  ['a reset in the past is not retried at once', 403, quota(0, after(-5) / 1000), '', after(1)],
  ['no limit lasts over an hour', 429, { 'retry-after': '999999' }, '', after(3600)],
  ['a missing permission is no limit', 403, quota(50), 'Resource not accessible', undefined],
  ['the last request of a quota was served', 201, quota(0), '', undefined],
  ['a failing server may have acted', 503, { 'retry-after': '1' }, 'rate limit', undefined],
])('%s', (_name, status, fields, message, until) => {
  const headers = new Headers(fields);
  expect(throttledUntil({ status, headers, body: { message }, quota: quotaIn(headers) }, NOW)).toBe(until);
});

test.each([
  [quota(20), 'plenty'],
  [quota(19), after(900)],
  [{ 'x-ratelimit-nearlimit': 'True' }, after(300)],
  [{ 'x-ratelimit-nearlimit': 'False' }, 'plenty'],
  [{ 'x-ratelimit-limit': '1000' }, 'unknown'],
])('with %j, the reserve is %s', (headers, reserve) => {
  expect(reservedUntil(bitbucketApi('').readQuota(new Headers(headers)), NOW)).toBe(reserve);
});

test('counted requests are free again an hour after they were made', () => {
  const minute = NOW / 60_000;
  const counts = withRequest(
    [
      { minute: minute - 61, requests: 50 },
      { minute: minute - 40, requests: 10 },
      { minute, requests: 70 },
    ],
    NOW,
  );

  expect(counts.map(({ requests }) => requests)).toEqual([10, 71]);
  expect(countedUntil(counts, 100)).toBe(after(21 * 60));
  expect(countedUntil(counts, 102)).toBeUndefined();
});
