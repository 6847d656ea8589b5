import { Injectable } from '@nestjs/common';
import { Settings, type ModelSettings } from '@precedent/config';
import { messageOf, type Budget, type Diagnosis } from '@precedent/contracts';
import { z } from 'zod';
import { Ledger } from './ledger.js';
import { jsonSchemaOf, type Model, type ModelRequest } from './model.js';
import { RecordedCalls } from './recorded-calls.store.js';
import { ModelSession } from './session.js';

const PROBE: ModelRequest = {
  system: 'This is a connection check.',
  turns: [{ role: 'user', text: 'Answer with {"ok": true}.' }],
  tools: [],
  mayUseTools: false,
  answerSchema: jsonSchemaOf(z.object({ ok: z.boolean() })),
};

@Injectable()
export class ModelService {
  private model: Promise<Model> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly recorded: RecordedCalls,
  ) {}

  /** Undefined when no model is configured. */
  async openSession(jobId: string, budget: Budget): Promise<ModelSession | undefined> {
    const settings = this.settings.model;
    if (!settings) return undefined;
    const ledger = new Ledger(budget, settings.price);
    return new ModelSession(jobId, settings, await this.connect(settings), ledger, this.recorded);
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

  /** The SDKs are slow to load, so only the one in use is, and only when it is needed. */
  private connect(settings: ModelSettings): Promise<Model> {
    return (this.model ??=
      settings.provider === 'anthropic'
        ? import('./anthropic.model.js').then(({ AnthropicModel }) => new AnthropicModel(settings))
        : import('./openai.model.js').then(({ OpenAiModel }) => new OpenAiModel(settings)));
  }
}
