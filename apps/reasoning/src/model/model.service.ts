import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DEFAULT_REPO_CONFIG, Settings, type ModelSettings } from '@precedent/config';
import { messageOf, PrecedentError, type Budget, type Diagnosis, type Usage } from '@precedent/contracts';
import { Records } from '@precedent/records';
import { z } from 'zod';
import { converse, type Question } from './conversation.js';
import { CappedModel, OverDailyCap } from './daily-cap.js';
import { ModelFailure } from './failure.js';
import { JobBudget, OverBudget } from './job-budget.js';
import { LimitedModel } from './limited.model.js';
import { expectModelCalls, MeasuredModel } from './measured.model.js';
import { jsonSchemaOf, type Model, type ModelRequest } from './model.js';
import { RecordedCalls } from './recorded-calls.store.js';
import { ModelSession } from './session.js';
import { TapedModel } from './tape/taped.model.js';

const PROBE: ModelRequest = {
  system: 'This is a connection check.',
  turns: [{ role: 'user', text: 'Answer with {"ok": true}.' }],
  tools: [],
  mayUseTools: false,
  answerSchema: jsonSchemaOf(z.object({ ok: z.boolean() })),
};

/** The model gave no usable answer, and the call may have been paid for. */
export class Unanswered extends PrecedentError {
  constructor(
    message: string,
    readonly spent: { model: string; usage: Usage },
    /** It might answer a smaller question. */
    readonly isTooMuch: boolean,
  ) {
    super('unavailable', message);
  }
}

@Injectable()
export class ModelService {
  /** Set in an evaluation, to record the model's answers or replay them. */
  readonly tape: TapedModel | undefined;
  private model: Promise<Model> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly recorded: RecordedCalls,
    private readonly records: Records,
  ) {
    expectModelCalls();
    const { model } = settings;
    this.tape = model?.tape && new TapedModel(model.tape, model.price, () => this.load(model));
  }

  get id(): string | null {
    return this.settings.model?.id ?? null;
  }

  /** Undefined when no model is configured. Only an evaluation has no scope, and it has a cap of its own. */
  async openSession(
    jobId: string,
    scope: string | undefined,
    budget: Budget,
    signal?: AbortSignal,
  ): Promise<ModelSession | undefined> {
    const settings = this.settings.model;
    if (!settings) return undefined;
    const model = new MeasuredModel(
      this.capped(await this.connect(settings), settings, scope),
      settings.price,
    );
    return new ModelSession(
      jobId,
      settings,
      model,
      new JobBudget(budget, settings.price),
      this.recorded,
      signal,
    );
  }

  /** A question that is part of no review. Fails with `unavailable`, or with `too-large` past the cost. */
  async askOnce<T>(
    scope: string | undefined,
    question: Question<T>,
    costUsd: number,
  ): Promise<[T, { model: string; usage: Usage }]> {
    const jobId = randomUUID();
    const session = await this.openSession(jobId, scope, { ...DEFAULT_REPO_CONFIG.budget, costUsd });
    if (!session)
      throw new PrecedentError('unavailable', 'No model is configured. Set ANTHROPIC_API_KEY to add one.');
    try {
      return [await converse(session, question), { model: session.settings.id, usage: session.usage }];
    } catch (error) {
      if (error instanceof OverDailyCap) throw new PrecedentError('too-large', error.message);
      if (error instanceof OverBudget)
        throw new PrecedentError('too-large', 'The budget for one run is spent.');
      if (!(error instanceof ModelFailure)) throw error;
      if (session.outage) throw session.outage;
      const spent = { model: session.settings.id, usage: session.usage };
      throw new Unanswered(error.message, spent, Boolean(error.details.excess));
    } finally {
      await this.recorded.discard(jobId);
    }
  }

  /** Makes one tiny call, since nothing else proves the address, the key and the model's name together. */
  async diagnose(): Promise<Diagnosis[]> {
    const settings = this.settings.model;
    if (!settings) {
      const detail = 'None is configured, so no model will read the code. Set ANTHROPIC_API_KEY.';
      return [{ name: 'model', status: 'warning', detail }];
    }
    try {
      await (await this.connect(settings)).complete(PROBE, 64);
    } catch (error) {
      return [{ name: 'model', status: 'error', detail: messageOf(error) }];
    }
    const answers = `${settings.id} answers at ${new URL(settings.baseUrl).host}.`;
    const unpriced = 'Its price is unknown, so only the token budget applies. Set PRECEDENT_MODEL_PRICES.';
    return [
      settings.price
        ? { name: 'model', status: 'ok', detail: answers }
        : { name: 'model', status: 'warning', detail: `${answers} ${unpriced}` },
    ];
  }

  private capped(model: Model, settings: ModelSettings, scope: string | undefined): Model {
    if (scope === undefined || this.tape) return model;
    const cap = settings.dailyCapOf?.(scope);
    return cap ? new CappedModel(model, settings, this.records, scope, cap) : model;
  }

  private connect(settings: ModelSettings): Promise<Model> {
    return Promise.resolve(this.tape ?? this.load(settings));
  }

  private load(settings: ModelSettings): Promise<Model> {
    return (this.model ??= apiOf(settings).then((api) => new LimitedModel(api, settings)));
  }
}

/** The SDKs are slow to load, so only the one in use is, and only when it is needed. */
async function apiOf(settings: ModelSettings): Promise<Model> {
  return settings.provider === 'anthropic'
    ? new (await import('./anthropic.model.js')).AnthropicModel(settings)
    : new (await import('./openai.model.js')).OpenAiModel(settings);
}
