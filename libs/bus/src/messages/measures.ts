import { ErrorCode } from '@precedent/contracts';
import { counter, durations } from '@precedent/telemetry';

export const EVENT_OUTCOMES = ['handled', 'retry', 'abandoned'] as const;
export const REQUEST_OUTCOMES = ['ok', ...ErrorCode.options];

export const countEvent = counter(
  'precedent_events_total',
  'Attempts at events, by outcome. An abandoned one is a new dead letter.',
  ['service', 'subject', 'outcome'],
);

export const timeWait = durations(
  'precedent_queue_wait_seconds',
  'From the publishing of an event to its first attempt.',
  ['service', 'subject'],
);

export const countRequest = counter(
  'precedent_requests_total',
  'Requests that a service answered, by ok or the code of the error.',
  ['service', 'outcome'],
);

export const timeRequest = durations('precedent_request_seconds', 'The time to answer a request.', [
  'service',
  'subject',
]);
