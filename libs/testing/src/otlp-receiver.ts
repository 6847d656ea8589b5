import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { listenOnLoopback, LOOPBACK } from './servers/loopback.js';

const Attributes = z
  .array(z.object({ key: z.string(), value: z.record(z.string(), z.unknown()) }))
  .default([])
  .transform((list) => Object.fromEntries(list.map(({ key, value }) => [key, Object.values(value)[0]])));

const Span = z.object({
  name: z.string(),
  traceId: z.string(),
  spanId: z.string(),
  parentSpanId: z.string().optional(),
  attributes: Attributes,
  status: z.object({ code: z.int().optional() }).optional(),
});

const Export = z.object({
  resourceSpans: z.array(
    z.object({
      resource: z.object({ attributes: Attributes }),
      scopeSpans: z.array(z.object({ spans: z.array(Span) })),
    }),
  ),
});

const STATUS_ERROR = 2;

export interface ReceivedSpan extends Omit<z.infer<typeof Span>, 'status'> {
  readonly failed: boolean;
  /** The sending process's attributes, `service.name` among them. */
  readonly resource: Record<string, unknown>;
}

export interface OtlpReceiver {
  /** The variables that make a process export here. */
  readonly env: Record<string, string>;
  readonly spans: readonly ReceivedSpan[];
  /** Every export as it came, with the events, links and status messages that `spans` leaves out. */
  readonly bodies: readonly unknown[];
  close(): Promise<void>;
}

/** A collector on loopback that takes OTLP over HTTP, as JSON. */
export async function startOtlpReceiver(): Promise<OtlpReceiver> {
  const spans: ReceivedSpan[] = [];
  const bodies: unknown[] = [];
  const server = createServer((request, response) => {
    json(request)
      .then((body) => {
        if (request.url !== '/v1/traces') throw new Error('Only traces are taken.');
        spans.push(...spansIn(body));
        bodies.push(body);
        response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
      })
      .catch((error: unknown) => response.writeHead(400).end(String(error)));
  });
  const port = await listenOnLoopback(server);
  return {
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://${LOOPBACK}:${port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      // A busy machine must not cost a test its spans.
      OTEL_EXPORTER_OTLP_TIMEOUT: '30000',
    },
    spans,
    bodies,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function spansIn(body: unknown): ReceivedSpan[] {
  return Export.parse(body).resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map(({ status, ...span }) => ({
        ...span,
        failed: status?.code === STATUS_ERROR,
        resource: resource.attributes,
      })),
  );
}
