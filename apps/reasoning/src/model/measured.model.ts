import type { ModelSettings } from '@precedent/config';
import { annotateSpan, counter, durations, secondsSince } from '@precedent/telemetry';
import { OverDailyCap } from './daily-cap.js';
import { ModelFailure } from './failure.js';
import { costOf } from './job-budget.js';
import { tokensUsed, type Model, type ModelReply, type ModelRequest, type Tokens } from './model.js';

const FAILURES = { temporary: 'unavailable', permanent: 'denied', request: 'rejected' } as const;
const OUTCOMES = ['answered', 'unusable', 'capped', 'cancelled', ...Object.values(FAILURES)];
const KINDS = {
  input: 'input',
  output: 'output',
  cacheRead: 'cache-read',
  cacheWrite: 'cache-write',
} as const;

const countCall = counter('precedent_model_calls_total', 'Attempts at a model call, by outcome.', [
  'outcome',
]);
const timeCall = durations('precedent_model_call_seconds', 'The time of a model call that was answered.', []);
const countTokens = counter('precedent_model_tokens_total', 'Tokens used, by kind.', ['kind']);
const countCost = counter('precedent_model_cost_usd_total', 'Dollars spent, where the price is known.', []);

export function expectModelCalls(): void {
  countCall.expect({ outcome: OUTCOMES });
  countTokens.expect({ kind: Object.values(KINDS) });
  countCost.expect({});
}

/** Counts each call where it is made, so that learning and replies count too, and a recorded answer does not. */
export class MeasuredModel implements Model {
  constructor(
    private readonly model: Model,
    private readonly price: ModelSettings['price'],
  ) {}

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    const start = performance.now();
    try {
      const reply = await this.model.complete(request, maxTokens, cancel);
      timeCall({}, secondsSince(start));
      this.count(
        ['finished', 'paused'].includes(reply.stop) ? 'answered' : 'unusable',
        tokensUsed(request, reply),
      );
      return reply;
    } catch (error) {
      if (cancel?.aborted) this.count('cancelled');
      else if (error instanceof OverDailyCap) this.count('capped', error.details.tokens);
      else if (error instanceof ModelFailure) this.count(FAILURES[error.kind], error.details.tokens);
      throw error;
    }
  }

  private count(outcome: string, tokens?: Tokens): void {
    countCall({ outcome });
    annotateSpan({ 'precedent.outcome': outcome });
    if (!tokens) return;
    for (const kind of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
      countTokens({ kind: KINDS[kind] }, tokens[kind]);
    }
    if (this.price) countCost({}, costOf(tokens, this.price));
    annotateSpan({
      'gen_ai.usage.input_tokens': tokens.input + tokens.cacheRead + tokens.cacheWrite,
      'gen_ai.usage.output_tokens': tokens.output,
    });
  }
}
