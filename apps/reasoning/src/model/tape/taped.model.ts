import type { ModelSettings, Price } from '@precedent/config';
import { digest, type OutputOf, type ReportTape } from '@precedent/contracts';
import { extractJson } from '../conversation.js';
import { ModelFailure } from '../failure.js';
import { JobBudget, OverBudget, type Reservation } from '../job-budget.js';
import { estimateTokens, textOf, type Model, type ModelReply, type ModelRequest } from '../model.js';
import { appendToTape, readTape, type TapedAnswer } from './tape-file.js';
import { answerFields, topicOf } from './topic.js';

type Report = OutputOf<typeof ReportTape>;

/** Records a model's answers, replays those that it has, and caps what an evaluation spends. */
export class TapedModel implements Model {
  private readonly answers: readonly TapedAnswer[];
  private readonly budget: JobBudget;
  private readonly counts = { served: 0, reworded: 0, missing: 0, capped: false };
  /** By request, until a retry is answered. */
  private readonly faults = new Map<string, ModelFailure>();

  constructor(
    private readonly tape: NonNullable<ModelSettings['tape']>,
    price: Price | undefined,
    private readonly connect: () => Promise<Model>,
  ) {
    this.answers = tape.file === undefined ? [] : readTape(tape.file);
    this.budget = new JobBudget({ tokens: Infinity, costUsd: tape.capUsd }, price);
  }

  get report(): Report {
    const [fault] = this.faults.values();
    const outage = fault && { message: fault.message, lasting: fault.kind === 'permanent' };
    return { ...this.counts, paidUsd: this.budget.totals().costUsd, outage };
  }

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    const key = {
      topic: topicOf(request),
      schema: digest([request.answerSchema], 8),
      request: digest([request]),
    };
    const { file, replay } = this.tape;
    const taped =
      this.answers.findLast((each) => each.request === key.request) ??
      (replay ? this.closest(key) : undefined);
    if (taped && (replay || !isDeadEnd(request, taped.reply))) {
      this.counts.served++;
      if (taped.request !== key.request) this.counts.reworded++;
      return taped.reply;
    }
    if (replay) {
      this.counts.missing++;
      throw new ModelFailure('request', 'The recording has no answer to this call.');
    }

    const input = estimateTokens(JSON.stringify(request));
    const reservation = await this.reserve(input, maxTokens);
    try {
      const answer = await (await this.connect()).complete(request, maxTokens, cancel);
      const output = estimateTokens(JSON.stringify(answer.blocks));
      const reply = { ...answer, tokens: answer.tokens ?? { input, output, cacheRead: 0, cacheWrite: 0 } };
      if (file !== undefined) appendToTape(file, { ...key, reply });
      reservation.settle(reply.tokens);
      this.faults.delete(key.request);
      return reply;
    } catch (error) {
      const failure = error instanceof ModelFailure ? error : undefined;
      reservation.settle(failure?.details.tokens);
      if (failure && failure.kind !== 'request') this.faults.set(key.request, failure);
      throw error;
    }
  }

  /** Two passes ask about the same code, and only the schema of their answers tells them apart. */
  private closest({ topic, schema }: Pick<TapedAnswer, 'topic' | 'schema'>): TapedAnswer | undefined {
    const onTopic = this.answers.filter((each) => each.topic === topic);
    return onTopic.findLast((each) => each.schema === schema) ?? onTopic.at(-1);
  }

  /** All of the answer's room or none, since a shortened answer would measure the cap and not the product. */
  private async reserve(input: number, output: number): Promise<Reservation> {
    try {
      const reservation = await this.budget.reserve(input, output);
      if (reservation.maxTokens === output) return reservation;
      reservation.settle(undefined);
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
    this.counts.capped = true;
    throw new ModelFailure('request', 'The spending cap was reached.');
  }
}

/** An answer that failed its conversation is asked for again, or no later run could get past it. */
function isDeadEnd(request: ModelRequest, { stop, blocks }: ModelReply): boolean {
  if (stop !== 'finished' && stop !== 'paused') return true;
  if (request.mayUseTools) return false;
  const answer = extractJson(textOf(blocks));
  return typeof answer !== 'object' || answer === null || !((answerFields(request)[0] ?? '') in answer);
}
