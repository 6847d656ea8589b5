import { Settings, type ModelSettings } from '@precedent/config';
import { Depth, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Context } from '../../../context.js';

const Price = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number().optional(),
  cacheWrite: z.number().optional(),
});

/** All that must be alike for two results to belong in one table. It holds no key, address or path. */
export const Setup = z.object({
  provider: z.enum(['anthropic', 'openai']),
  model: z.string(),
  judgeModel: z.string(),
  depth: Depth,
  effort: z.enum(['low', 'medium', 'high']).optional(),
  maxOutputTokens: z.int(),
  bundleTokens: z.int(),
  concurrency: z.int(),
  price: Price.optional(),
  judgePrice: Price.optional(),
  embeddingModel: z.string(),
  /** Digests. */
  memoryFile: z.string().optional(),
  prompts: z.string(),
});
export type Setup = z.infer<typeof Setup>;

export interface Models {
  readonly reviewer: ModelSettings;
  readonly judge: ModelSettings;
}

export function liveModels({ settings, process }: Context, judgeModel: string | undefined): Models {
  const reviewer = settings.model;
  if (!reviewer) {
    const message = 'Evaluating reviews needs a model. Set ANTHROPIC_API_KEY, or give --replay a recording.';
    throw new PrecedentError('invalid-input', message);
  }
  const named = { PRECEDENT_PROVIDER: reviewer.provider, PRECEDENT_MODEL: judgeModel ?? reviewer.id };
  return { reviewer, judge: new Settings({ ...process.env, ...named }).model ?? reviewer };
}

/** The recorded model, with nowhere to reach it. */
export function recordedModel(setup: Setup): ModelSettings {
  const { provider, model: id, price, effort, concurrency, maxOutputTokens, bundleTokens } = setup;
  const unreachable = { baseUrl: 'about:blank', apiKey: undefined, retries: 0, timeoutMs: 0 };
  return { provider, id, price, effort, concurrency, maxOutputTokens, bundleTokens, ...unreachable };
}

export function setupOf(
  { reviewer, judge }: Models,
  rest: Pick<Setup, 'depth' | 'embeddingModel' | 'memoryFile' | 'prompts'>,
): Setup {
  const { id: model, ...settings } = reviewer;
  return Setup.parse({ ...settings, model, judgeModel: judge.id, judgePrice: judge.price, ...rest });
}

/** Such as `depth was "fast", and is "thorough"`. */
export function differences(was: Setup, now: Setup, mayDiffer: readonly (keyof Setup)[]): string[] {
  const show = (value: unknown): string => (value === undefined ? 'unset' : JSON.stringify(value));
  return Setup.keyof().options.flatMap((name) =>
    mayDiffer.includes(name) || show(was[name]) === show(now[name])
      ? []
      : `${name} was ${show(was[name])}, and is ${show(now[name])}`,
  );
}
