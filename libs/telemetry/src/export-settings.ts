import { z } from 'zod';

export type Environment = Readonly<Record<string, string | undefined>>;

const endpoint = z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' });
const protocol = z.enum(['http/protobuf', 'http/json'], 'must be http/protobuf or http/json');
const SAMPLERS = ['always_on', 'always_off', 'traceidratio'];

/** A server takes the standard's time for an export. A person waits for a command's last one. */
const TIMEOUT_MS = { server: 10_000, command: 2000 };
export type Sender = keyof typeof TIMEOUT_MS;

const Variables = z.object({
  ENDPOINT: endpoint.optional(),
  PROTOCOL: protocol.default('http/protobuf'),
  TIMEOUT: z.coerce.number().positive().optional(),
  CERTIFICATE: z.string().optional(),
  CLIENT_CERTIFICATE: z.string().optional(),
  CLIENT_KEY: z.string().optional(),
});

const Sampling = z.object({
  OTEL_TRACES_SAMPLER: z
    .enum([...SAMPLERS, ...SAMPLERS.map((name) => `parentbased_${name}`)])
    .default('parentbased_always_on'),
  OTEL_TRACES_SAMPLER_ARG: z.coerce.number().min(0).max(1).default(1),
});

export interface ExportSettings {
  readonly protocol: z.infer<typeof protocol>;
  readonly timeoutMs: number;
  /** Paths of PEM files. */
  readonly tls: Readonly<Record<'ca' | 'cert' | 'key', string | undefined>>;
  /** The share of traces that is kept. Every service decides alike for one trace. */
  readonly sampleRatio: number;
}

/**
 * Reads the standard `OTEL_*` variables; undefined unless they ask for traces over OTLP.
 * The exporter reads the endpoint itself, but would send to its default in place of a malformed one.
 */
export function exportSettings(environment: Environment, sender: Sender): ExportSettings | undefined {
  const read = (name: string): string | undefined => {
    const value = environment[name]?.trim();
    return value === '' ? undefined : value;
  };
  const otlp = (name: string): string | undefined =>
    read(`OTEL_EXPORTER_OTLP_TRACES_${name}`) ?? read(`OTEL_EXPORTER_OTLP_${name}`);

  const exporters = read('OTEL_TRACES_EXPORTER')?.split(/\s*,\s*/);
  const asked = exporters ? exporters.includes('otlp') : otlp('ENDPOINT') !== undefined;
  if (!asked || read('OTEL_SDK_DISABLED')?.toLowerCase() === 'true') return undefined;

  const variables = parse(Variables, otlp, 'OTEL_EXPORTER_OTLP_');
  const { OTEL_TRACES_SAMPLER: sampler, OTEL_TRACES_SAMPLER_ARG: ratio } = parse(Sampling, read, '');
  return {
    protocol: variables.PROTOCOL,
    timeoutMs: variables.TIMEOUT ?? TIMEOUT_MS[sender],
    tls: { ca: variables.CERTIFICATE, cert: variables.CLIENT_CERTIFICATE, key: variables.CLIENT_KEY },
    sampleRatio: sampler.endsWith('traceidratio') ? ratio : Number(sampler.endsWith('always_on')),
  };
}

function parse<S extends z.ZodObject>(
  schema: S,
  read: (name: string) => string | undefined,
  prefix: string,
): z.output<S> {
  const result = schema.safeParse(
    Object.fromEntries(Object.keys(schema.shape).map((name) => [name, read(name)])),
  );
  if (result.success) return result.data;
  throw new Error(
    result.error.issues.map(({ path, message }) => `${prefix}${path.join()}: ${message}`).join('; '),
  );
}
