import type { ModelSettings } from '@precedent/config';
import { isPromptCut, promptTokens, type CountedRound } from './cut-prompt.js';
import { cutPrompt, ModelFailure } from './failure.js';
import type { Model, ModelReply, ModelRequest, Turn } from './model.js';

/** With less room than this, it is better to shorten the prompt. */
const LEAST_ANSWER_TOKENS = 2000;

/**
 * Works within the limits that a server does not publish. It lowers a limit on the answer that the server refuses, and
 * rejects the answer to a prompt that was cut. It wraps the API directly, so no such answer is ever recorded.
 */
export class LimitedModel implements Model {
  private mostAnswerTokens = Infinity;
  private cutTo: number | undefined;
  /** By each round's last turn, which the later rounds of its conversation hold too. */
  private readonly rounds = new WeakMap<Turn, CountedRound>();

  constructor(
    private readonly api: Model,
    private readonly settings: ModelSettings,
  ) {}

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    const reply = await this.withinAnswerLimit(request, Math.min(maxTokens, this.mostAnswerTokens), cancel);
    const counted = promptTokens(reply.tokens);
    const last = request.turns.at(-1);
    const rounds = request.turns.slice(0, -1).flatMap((turn) => this.rounds.get(turn) ?? []);
    // At a new message from the user, servers drop the model's thoughts. Only the first round had none.
    const earlierRound = last?.role === 'tools' ? rounds.at(-1) : rounds[0];
    if (isPromptCut(request, counted, { earlierRound, cutTo: this.cutTo })) {
      // A later round may have lost whole messages, so its count says nothing of the window.
      if (request.turns.length === 1) this.cutTo = counted;
      throw cutPrompt(this.settings, reply.tokens);
    }
    if (last && counted > 0) this.rounds.set(last, { request, counted });
    return reply;
  }

  /** A refused request costs nothing, and halving the default lands just under the usual limits. */
  private async withinAnswerLimit(
    request: ModelRequest,
    maxTokens: number,
    cancel?: AbortSignal,
  ): Promise<ModelReply> {
    try {
      return await this.api.complete(request, maxTokens, cancel);
    } catch (error) {
      const half = Math.floor(maxTokens / 2);
      if (!(error instanceof ModelFailure) || !error.details.blamesAnswerLimit || half < LEAST_ANSWER_TOKENS)
        throw error;
      const reply = await this.withinAnswerLimit(request, half, cancel);
      // Where the prompt had a share in the fault, a shorter one may still get the whole limit.
      if (!error.details.excess) this.mostAnswerTokens = Math.min(this.mostAnswerTokens, half);
      return reply;
    }
  }
}
