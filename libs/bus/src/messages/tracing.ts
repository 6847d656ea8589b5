import { context, propagation, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { PrecedentError } from '@precedent/contracts';
import { asService } from '@precedent/telemetry';
import type { Message } from '../transport.js';

const SPAN_KINDS = {
  request: SpanKind.CLIENT,
  respond: SpanKind.SERVER,
  publish: SpanKind.PRODUCER,
  consume: SpanKind.CONSUMER,
};

interface Hop {
  readonly operation: keyof typeof SPAN_KINDS;
  readonly subject: string;
  /** The receiver. Services that share a process share a resource, so the span itself must name it. */
  readonly service?: string;
}

export function inHop<T>({ operation, subject, service }: Hop, work: () => Promise<T>): Promise<T> {
  const attributes = {
    'messaging.operation.name': operation,
    'messaging.destination.name': subject,
    'precedent.service': service,
  };
  const options = { kind: SPAN_KINDS[operation], attributes };
  return trace.getTracer('precedent').startActiveSpan(`${operation} ${subject}`, options, async (span) => {
    try {
      return await work();
    } catch (error) {
      span.setAttribute('error.type', error instanceof PrecedentError ? error.code : 'internal');
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

export function withTrace(body: Uint8Array): Message {
  const headers: Record<string, string> = {};
  propagation.inject(context.active(), headers);
  return { headers, body };
}

/** Starts from the headers alone, so that nothing else passes from a sender in the same process. */
export function inTraceOf<T>(message: Message, work: () => T, service?: string): T {
  const named = service === undefined ? work : (): T => asService(service, work);
  return context.with(propagation.extract(ROOT_CONTEXT, message.headers), named);
}
