import { readFileSync } from 'node:fs';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { context, propagation, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { setGlobalErrorHandler, W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  resourceAttributesEnvDetector,
  resourceFromAttributes,
  serviceNameEnvDetector,
} from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
  type SpanProcessor,
} from '@opentelemetry/sdk-trace';
import type { ExportSettings } from './export-settings.js';
import { log } from './log.js';

/** Libraries make spans too, and the usual way to mark a failure copies the error's message into one. */
const WITHOUT_MESSAGES: SpanProcessor = {
  onStart: () => undefined,
  onEnd({ status, events }) {
    delete status.message;
    events.length = 0;
  },
  forceFlush: () => Promise.resolve(),
  shutdown: () => Promise.resolve(),
};

/** Starts recording and exporting spans. The function that it returns flushes them and stops. */
export function startExport(name: string, settings: ExportSettings): () => Promise<void> {
  const agents = agentsFor(settings);
  const Exporter = settings.protocol === 'http/json' ? JsonExporter : ProtobufExporter;
  const exporter = new Exporter({
    timeoutMillis: settings.timeoutMs,
    httpAgentOptions: (protocol: string) => (protocol === 'https:' ? agents.https : agents.http),
  });
  const provider = new TracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': name, 'service.namespace': 'precedent' }))
      .merge(detectResources({ detectors: [resourceAttributesEnvDetector, serviceNameEnvDetector] })),
    sampler: new ParentBasedSampler({ root: new TraceIdRatioBasedSampler(settings.sampleRatio) }),
    spanProcessors: [WITHOUT_MESSAGES, new BatchSpanProcessor({ exporter })],
  });
  setGlobalErrorHandler(warnOfLoss);
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
  trace.setGlobalTracerProvider(provider);

  return async () => {
    const { promise: overdue, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(reject, settings.timeoutMs, new Error('The collector did not answer.'));
    await Promise.race([provider.shutdown(), overdue]).catch(warnOfLoss);
    clearTimeout(timer);
    for (const agent of Object.values(agents)) agent.destroy();
    for (const api of [trace, propagation, context]) api.disable();
  };
}

/** Agents of our own, so that stopping can cut a connection that would keep the process alive. */
function agentsFor({ tls }: ExportSettings): Record<'http' | 'https', HttpAgent> {
  const [ca, cert, key] = [tls.ca, tls.cert, tls.key].map((path) => path && readFileSync(path));
  return {
    http: new HttpAgent({ keepAlive: true }),
    https: new HttpsAgent({ keepAlive: true, ca, cert, key }),
  };
}

function warnOfLoss(error: unknown): void {
  log.warn({ setupErr: error }, 'Some spans were not exported');
}
