import { counter, durations, gauge, inChildSpan, secondsSince } from '@precedent/telemetry';
import type { Rule } from './allowlist.js';
import { throttledUntil, type RatedReply } from './rate-signals.js';

const OUTCOMES = ['ok', 'throttled', 'denied', 'refused', 'failed'] as const;

const countRequest = counter('precedent_host_requests_total', 'Requests to a code host, by outcome.', [
  'api',
  'outcome',
]);
const timeRequest = durations('precedent_host_request_seconds', 'The time of one request to a code host.', [
  'api',
]);

export const noteQuota = gauge(
  'precedent_host_quota_ratio',
  "The share of the host's rate limit that was left at this process's latest request.",
  ['api'],
);

export function expectRequests(api: string): void {
  countRequest.expect({ api: [api], outcome: OUTCOMES });
}

/** Counts, times and traces one exchange. The span has the allowlist's pattern, never the real path. */
export function measured(
  api: string,
  { method, path }: Rule,
  send: () => Promise<RatedReply>,
): Promise<RatedReply> {
  const attributes = { 'precedent.host': api, 'http.request.method': method, 'url.template': path };
  return inChildSpan(`host ${method}`, attributes, async (span) => {
    const start = performance.now();
    let reply: RatedReply | undefined;
    try {
      reply = await send();
      span?.setAttribute('http.response.status_code', reply.status);
      return reply;
    } finally {
      countRequest({ api, outcome: outcomeOf(reply) });
      timeRequest({ api }, secondsSince(start));
    }
  });
}

function outcomeOf(reply: RatedReply | undefined): (typeof OUTCOMES)[number] {
  if (!reply || reply.status >= 500) return 'failed';
  if (throttledUntil(reply, Date.now()) !== undefined) return 'throttled';
  if (reply.status === 401) return 'denied';
  return reply.status < 400 ? 'ok' : 'refused';
}
