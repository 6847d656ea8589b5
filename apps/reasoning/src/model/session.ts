import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelSettings } from '@precedent/config';
import { digest, type Usage } from '@precedent/contracts';
import { inSpan } from '@precedent/telemetry';
import { ModelFailure, ModelOutage } from './failure.js';
import type { JobBudget } from './job-budget.js';
import { estimateTokens, tokensUsed, type Model, type ModelReply, type ModelRequest } from './model.js';
import type { RecordedCalls } from './recorded-calls.store.js';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;

/** The model calls of one job: retried, held to its budget, and never paid for twice. */
export class ModelSession {
  /** Set once a call has run out of retries on a fault that may pass. */
  outage: ModelOutage | undefined;
  private calls = 0;
  private permanentFailure: ModelFailure | undefined;

  constructor(
    private readonly jobId: string,
    readonly settings: ModelSettings,
    private readonly model: Model,
    private readonly budget: JobBudget,
    private readonly recorded: RecordedCalls,
    /** Ends the job's calls, which then reject with its reason. */
    private readonly signal?: AbortSignal,
  ) {}

  get usage(): Usage {
    return { modelCalls: this.calls, ...this.budget.totals() };
  }

  async call(request: ModelRequest): Promise<ModelReply> {
    const callId = digest([this.settings.id, request]);
    let reply = await this.recorded.find(this.jobId, callId);
    if (reply) {
      this.budget.book(reply.tokens);
    } else {
      reply = await this.withRetries(request);
      await this.recorded.record(this.jobId, callId, reply);
    }
    this.calls++;
    return reply;
  }

  private async withRetries(request: ModelRequest): Promise<ModelReply> {
    for (let retries = 0; ; retries++) {
      this.signal?.throwIfAborted();
      if (this.permanentFailure) throw this.permanentFailure;
      try {
        return await inSpan('model call', { 'gen_ai.request.model': this.settings.id, retries }, () =>
          this.attempt(request),
        );
      } catch (error) {
        this.signal?.throwIfAborted();
        if (!(error instanceof ModelFailure) || error.kind === 'request') throw error;
        const wait = error.details.retryAfterMs ?? backOff(retries);
        if (error.kind === 'temporary' && retries < this.settings.retries && wait <= LONGEST_WAIT_MS) {
          await sleep(wait);
          continue;
        }
        if (error.kind === 'temporary') this.outage = new ModelOutage(error.message);
        // With no call answered yet the server is down, and the other calls need not each find that out.
        if (error.kind === 'permanent' || (retries > 0 && this.calls === 0)) this.permanentFailure = error;
        throw error;
      }
    }
  }

  private async attempt(request: ModelRequest): Promise<ModelReply> {
    const input = estimateTokens(JSON.stringify(request));
    const reservation = await this.budget.reserve(input, this.settings.maxOutputTokens);
    let reply: ModelReply;
    try {
      reply = await this.model.complete(request, reservation.maxTokens, this.signal);
    } catch (error) {
      reservation.settle(error instanceof ModelFailure ? error.details.tokens : undefined);
      throw error;
    }
    const tokens = tokensUsed(request, reply);
    reservation.settle(tokens);
    if (reply.stop === 'cut-off' && reservation.shortage) throw reservation.shortage;
    return { ...reply, tokens };
  }
}

function backOff(retries: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}
