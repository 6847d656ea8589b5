import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { apiKey, Depth, httpUrl, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import { cacheSettings, CacheVariables, type CacheSettings } from './cache-settings.js';
import {
  consoleSettings,
  ConsoleVariables,
  remoteSettings,
  RemoteVariables,
  type ConsoleSettings,
  type RemoteSettings,
} from './console-settings.js';
import { hostSettings, HostVariables, type HostSettings } from './host-settings.js';
import { ModelVariables, modelSettings, type ModelSettings } from './model-settings.js';
import { serverSettings, ServerVariables, type ServerSettings } from './server-settings.js';
import { slackSettings, SlackVariables, type SlackSettings } from './slack-settings.js';

const CONCURRENCY_ADVICE = 'must be a whole number from 1 to 1000';

const Variables = z.object({
  PRECEDENT_HOME: z.string().optional(),
  PRECEDENT_DEPTH: z.enum(Depth.options, 'must be fast or thorough').default('thorough'),
  PRECEDENT_REVIEW_CONCURRENCY: z
    .string()
    .regex(/^\d+$/, CONCURRENCY_ADVICE)
    .transform(Number)
    .refine((reviews) => reviews >= 1 && reviews <= 1000, CONCURRENCY_ADVICE)
    .default(4),
  PRECEDENT_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).optional(),
  PRECEDENT_EMBEDDING_MODEL: z.string().default('Xenova/all-MiniLM-L6-v2'),
  PRECEDENT_MODEL_CACHE: z.string().optional(),
  HF_ENDPOINT: z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' }).optional(),
  NATS_URL: z.string().optional(),
  QDRANT_URL: httpUrl
    .refine((url) => !/[@?#]/.test(url), 'must hold no credentials or query; the key goes in QDRANT_API_KEY')
    .optional(),
  QDRANT_API_KEY: apiKey.optional(),
  XDG_DATA_HOME: z.string().optional(),
  XDG_CACHE_HOME: z.string().optional(),
  ...CacheVariables.shape,
  ...ModelVariables.shape,
});

export const SETTING_NAMES: readonly string[] = Object.keys({
  ...Variables.shape,
  ...ConsoleVariables.shape,
  ...HostVariables.shape,
  ...RemoteVariables.shape,
  ...ServerVariables.shape,
  ...SlackVariables.shape,
});

type Environment = Readonly<Record<string, string | undefined>>;

export interface EmbeddingSettings {
  /** A model's name on the hub, a folder that holds one, or `none` for keyword search alone. */
  readonly model: string;
  readonly cacheDir: string;
  readonly hubUrl: string | undefined;
}

/** What the environment says, checked once at start. A class, so that Nest can inject it. */
export class Settings {
  readonly home: string;
  readonly depth: Depth;
  /** How many reviews one process runs at once. */
  readonly reviewConcurrency: number;
  readonly logLevel: z.infer<typeof Variables>['PRECEDENT_LOG_LEVEL'];
  readonly natsUrl: string | undefined;
  /** Undefined for the embedded index. */
  readonly qdrant: { readonly url: string; readonly apiKey: string | undefined } | undefined;
  readonly embedding: EmbeddingSettings;
  /** Undefined when no model is configured. */
  readonly model: ModelSettings | undefined;
  readonly cache: CacheSettings;
  readonly #environment: Environment;
  #console: ConsoleSettings | undefined;
  #hosts: HostSettings | undefined;
  #server: ServerSettings | undefined;
  #slack: SlackSettings | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
    const env = parseVariables(Variables, environment);
    const dataHome = env.XDG_DATA_HOME ?? join(homedir(), '.local', 'share');
    const cacheHome = env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
    this.home = resolve(env.PRECEDENT_HOME ?? join(dataHome, 'precedent'));
    this.depth = env.PRECEDENT_DEPTH;
    this.reviewConcurrency = env.PRECEDENT_REVIEW_CONCURRENCY;
    this.logLevel = env.PRECEDENT_LOG_LEVEL;
    this.natsUrl = env.NATS_URL;
    this.qdrant = env.QDRANT_URL ? { url: env.QDRANT_URL, apiKey: env.QDRANT_API_KEY } : undefined;
    this.embedding = {
      model: env.PRECEDENT_EMBEDDING_MODEL,
      cacheDir: resolve(env.PRECEDENT_MODEL_CACHE ?? join(cacheHome, 'precedent', 'models')),
      hubUrl: env.HF_ENDPOINT,
    };
    this.model = modelSettings(env);
    this.cache = cacheSettings(env);
  }

  /** Checked on first use: other tools set these names too, which must not stop a local review. */
  get hosts(): HostSettings {
    return (this.#hosts ??= hostSettings(parseVariables(HostVariables, this.#environment)));
  }

  /** Checked on first use, for the same reason. */
  get server(): ServerSettings {
    return (this.#server ??= serverSettings(parseVariables(ServerVariables, this.#environment)));
  }

  /** Checked on first use, for the same reason. */
  get slack(): SlackSettings {
    return (this.#slack ??= slackSettings(parseVariables(SlackVariables, this.#environment)));
  }

  /** Checked on first use, since only a server needs them. */
  get console(): ConsoleSettings {
    return (this.#console ??= consoleSettings(parseVariables(ConsoleVariables, this.#environment)));
  }

  /** Fails unless a server and a token for it are both set. */
  get remote(): RemoteSettings {
    return remoteSettings(parseVariables(RemoteVariables, this.#environment));
  }
}

function parseVariables<T>(variables: z.ZodType<T>, environment: Environment): T {
  // CI systems pass an unset secret as an empty string, and a pasted key often ends in a newline.
  const set = Object.entries(environment)
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  const result = variables.safeParse(Object.fromEntries(set));
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
  throw new PrecedentError('invalid-input', `Bad setting ${problems.join('; ')}.`);
}
