import { apiKey, httpUrl, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import { dailyCapOf, DailyCaps, type Cap } from './daily-caps.js';
import { KNOWN_PRICES, PriceList, type Price } from './prices.js';

const DEFAULT_MODEL = 'claude-sonnet-5-5';

const wholeNumber = (min: number, fallback: number): z.ZodType<number> => {
  const error = `must be a whole number, at least ${min}`;
  return z.coerce.number(error).int(error).min(min, error).default(fallback);
};

export const ModelVariables = z.object({
  PRECEDENT_PROVIDER: z.enum(['anthropic', 'openai'], 'must be anthropic or openai').optional(),
  PRECEDENT_MODEL: z.string().optional(),
  PRECEDENT_MODEL_PRICES: PriceList.optional(),
  PRECEDENT_DAILY_CAP: DailyCaps.optional(),
  PRECEDENT_MODEL_EFFORT: z.enum(['low', 'medium', 'high'], 'must be low, medium or high').optional(),
  PRECEDENT_MODEL_CONCURRENCY: wholeNumber(1, 4),
  PRECEDENT_MODEL_RETRIES: wholeNumber(0, 3),
  PRECEDENT_MODEL_TIMEOUT_SECONDS: wholeNumber(1, 900),
  PRECEDENT_MAX_OUTPUT_TOKENS: wholeNumber(256, 32_000),
  PRECEDENT_BUNDLE_TOKENS: wholeNumber(500, 30_000),
  ANTHROPIC_API_KEY: apiKey.optional(),
  ANTHROPIC_BASE_URL: httpUrl.default('https://api.anthropic.com'),
  OPENAI_API_KEY: apiKey.optional(),
  OPENAI_BASE_URL: httpUrl.optional(),
});
type ModelVariables = z.infer<typeof ModelVariables>;

interface Endpoint {
  readonly provider: 'anthropic' | 'openai';
  readonly id: string;
  readonly baseUrl: string;
  readonly apiKey: string | undefined;
}

/** How an evaluation keeps a model's answers. No variable sets it, so a server never has one. */
interface TapeSettings {
  /** Without one, calls are only counted and capped. */
  readonly file: string | undefined;
  /** Whether the file is the only source of answers. */
  readonly replay: boolean;
  readonly capUsd: number;
}

export interface ModelSettings extends Endpoint {
  readonly price: Price | undefined;
  readonly dailyCapOf?: (scope: string) => Cap | undefined;
  readonly effort: ModelVariables['PRECEDENT_MODEL_EFFORT'];
  readonly concurrency: number;
  readonly retries: number;
  readonly timeoutMs: number;
  readonly maxOutputTokens: number;
  readonly bundleTokens: number;
  readonly tape?: TapeSettings;
}

export function modelSettings(env: ModelVariables): ModelSettings | undefined {
  const provider = env.PRECEDENT_PROVIDER ?? impliedProvider(env);
  if (!provider) return undefined;
  const endpoint = provider === 'anthropic' ? anthropicEndpoint(env) : openAiEndpoint(env);
  const price = new Map(Object.entries({ ...KNOWN_PRICES, ...env.PRECEDENT_MODEL_PRICES })).get(endpoint.id);
  const dailyCaps = env.PRECEDENT_DAILY_CAP;
  if (!price && dailyCaps?.values().some((cap) => cap?.unit === 'usd')) {
    throw new PrecedentError(
      'invalid-input',
      `PRECEDENT_DAILY_CAP is in dollars, but the price of ${endpoint.id} is unknown. Set PRECEDENT_MODEL_PRICES, or give the cap in tokens.`,
    );
  }
  return {
    ...endpoint,
    price,
    dailyCapOf: dailyCaps && ((scope) => dailyCapOf(dailyCaps, scope)),
    effort: env.PRECEDENT_MODEL_EFFORT,
    concurrency: env.PRECEDENT_MODEL_CONCURRENCY,
    retries: env.PRECEDENT_MODEL_RETRIES,
    timeoutMs: env.PRECEDENT_MODEL_TIMEOUT_SECONDS * 1000,
    maxOutputTokens: env.PRECEDENT_MAX_OUTPUT_TOKENS,
    bundleTokens: env.PRECEDENT_BUNDLE_TOKENS,
  };
}

/** An OpenAI key left in the shell for another tool is not enough to send code there: a model must be named. */
function impliedProvider(env: ModelVariables): Endpoint['provider'] | undefined {
  const namesClaude = env.PRECEDENT_MODEL?.startsWith('claude') ?? false;
  const namesOther = env.PRECEDENT_MODEL !== undefined && !namesClaude;
  if (namesOther && env.OPENAI_BASE_URL) return 'openai';
  if (env.ANTHROPIC_API_KEY) return 'anthropic';
  if (namesOther && env.OPENAI_API_KEY) return 'openai';
  return namesClaude && env.OPENAI_BASE_URL ? 'openai' : undefined;
}

function anthropicEndpoint(env: ModelVariables): Endpoint {
  if (!env.ANTHROPIC_API_KEY) {
    throw new PrecedentError('invalid-input', 'PRECEDENT_PROVIDER is anthropic, so set ANTHROPIC_API_KEY.');
  }
  const id = env.PRECEDENT_MODEL ?? DEFAULT_MODEL;
  return { provider: 'anthropic', id, baseUrl: env.ANTHROPIC_BASE_URL, apiKey: env.ANTHROPIC_API_KEY };
}

function openAiEndpoint(env: ModelVariables): Endpoint {
  if (!env.PRECEDENT_MODEL) {
    throw new PrecedentError('invalid-input', 'PRECEDENT_PROVIDER is openai, so set PRECEDENT_MODEL.');
  }
  const baseUrl = env.OPENAI_BASE_URL ?? 'https://api.openai.com/v1';
  return { provider: 'openai', id: env.PRECEDENT_MODEL, baseUrl, apiKey: env.OPENAI_API_KEY };
}
