import { isSpanContextValid, SpanStatusCode, trace, type Attributes, type Span } from '@opentelemetry/api';
import { currentService } from './service-name.js';

/** Runs `work` in a child of the active span. Attributes hold ids and counts, never code or prose. */
export function inSpan<T>(
  name: string,
  attributes: Attributes,
  work: (span: Span) => Promise<T>,
): Promise<T> {
  return trace.getTracer('precedent').startActiveSpan(name, optionsOf(attributes), async (span) => {
    try {
      return await work(span);
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** For small, frequent calls: outside a trace, as in a probe or a sweep, they start none of their own. */
export function inChildSpan<T>(
  name: string,
  attributes: Attributes,
  work: (span?: Span) => Promise<T>,
): Promise<T> {
  return isTracing() ? inSpan(name, attributes, work) : work();
}

/** Likewise, for work that is not one promise. The caller ends it. */
export function startChildSpan(name: string, attributes: Attributes): Span | undefined {
  return isTracing() ? trace.getTracer('precedent').startSpan(name, optionsOf(attributes)) : undefined;
}

export function annotateSpan(attributes: Attributes): void {
  trace.getActiveSpan()?.setAttributes(attributes);
}

function isTracing(): boolean {
  return trace.getActiveSpan()?.isRecording() ?? false;
}

function optionsOf(attributes: Attributes): { attributes: Attributes } {
  return { attributes: { 'precedent.service': currentService(), ...attributes } };
}

/** Undefined outside a span, and when tracing is off. */
export function currentTraceId(): string | undefined {
  const context = trace.getActiveSpan()?.spanContext();
  return context && isSpanContextValid(context) ? context.traceId : undefined;
}
