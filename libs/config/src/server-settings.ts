import { z } from 'zod';

const PORT_ADVICE = 'must be a port number, or 0 for any free one';
export const Port = z
  .string()
  .regex(/^\d+$/, PORT_ADVICE)
  .transform(Number)
  .pipe(z.int().max(65_535, PORT_ADVICE));

const RedisUrl = z
  .url({ protocol: /^rediss?$/, hostname: /./, error: 'must be a redis:// or rediss:// URL' })
  .transform((text) => new URL(text))
  .refine((url) => /^\/?\d*$/.test(url.pathname), 'its path must be the number of a database')
  .refine(
    (url) => /^(\?namespace=[\w-]{1,48})?$/.test(url.search),
    'its query must be ?namespace= and up to 48 letters, digits and hyphens',
  );

const RETENTION_ADVICE = 'must be a number of days, at least 30, or 0 to keep reviews for ever';
/** A Slack thread, and an event that is replayed, may ask for its review for 30 days. */
export const RetentionDays = z
  .string()
  .regex(/^\d{1,5}$/, RETENTION_ADVICE)
  .transform(Number)
  .refine((days) => days === 0 || days >= 30, RETENTION_ADVICE);

export const ServerVariables = z.object({
  PORT: Port.optional(),
  PRECEDENT_LISTEN_ADDRESS: z.string().optional(),
  PRECEDENT_ACK_WAIT_SECONDS: z.coerce
    .number('must be a number')
    .min(1, 'must be at least 1')
    .max(3600, 'must be at most 3600')
    .default(20),
  PRECEDENT_RETENTION_DAYS: RetentionDays.optional(),
  REDIS_URL: RedisUrl.optional(),
});

export interface ServerSettings {
  readonly port: number | undefined;
  readonly address: string | undefined;
  /** How long a process may be silent on NATS before its work is taken for lost. */
  readonly ackWaitMs: number;
  /** Undefined to keep reviews for ever. */
  readonly retentionDays: number | undefined;
  /** Undefined for the embedded cache. */
  readonly redis: { readonly url: string; readonly namespace: string } | undefined;
}

export function serverSettings(env: z.infer<typeof ServerVariables>): ServerSettings {
  const redis = env.REDIS_URL;
  return {
    port: env.PORT,
    address: env.PRECEDENT_LISTEN_ADDRESS,
    ackWaitMs: Math.round(env.PRECEDENT_ACK_WAIT_SECONDS * 1000),
    retentionDays: env.PRECEDENT_RETENTION_DAYS === 0 ? undefined : env.PRECEDENT_RETENTION_DAYS,
    redis: redis && {
      url: redis.href.replace(/[?#].*/, ''),
      namespace: redis.searchParams.get('namespace') ?? 'precedent',
    },
  };
}
