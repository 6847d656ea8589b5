import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  AnswerFromMemory,
  DistilLessons,
  PrecedentError,
  RelateLessons,
  type InputOf,
  type OutputOf,
  type Usage,
} from '@precedent/contracts';
import { converse, type Question } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import { OverBudget } from '../model/ledger.js';
import { ModelService } from '../model/model.service.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { answerQuestion } from './answer.js';
import { distilQuestion } from './distil.js';
import { relateQuestion } from './relate.js';

/** The model calls that memory asks for, since only this service holds the key. */
@Controller()
export class ReflectionController {
  constructor(
    private readonly models: ModelService,
    private readonly recorded: RecordedCalls,
  ) {}

  @MessagePattern(DistilLessons.name)
  async distil(@Payload() input: InputOf<typeof DistilLessons>): Promise<OutputOf<typeof DistilLessons>> {
    const [lessons, spent] = await this.ask(distilQuestion(input.mission, input.material), input.costUsd);
    return { lessons, ...spent };
  }

  @MessagePattern(RelateLessons.name)
  async relate(@Payload() input: InputOf<typeof RelateLessons>): Promise<OutputOf<typeof RelateLessons>> {
    const [relations, spent] = await this.ask(relateQuestion(input.pairs), input.costUsd);
    return { relations, ...spent };
  }

  @MessagePattern(AnswerFromMemory.name)
  async answer(
    @Payload() input: InputOf<typeof AnswerFromMemory>,
  ): Promise<OutputOf<typeof AnswerFromMemory>> {
    const [answer, spent] = await this.ask(answerQuestion(input.question, input.memories), input.costUsd);
    return { ...answer, ...spent };
  }

  private async ask<T>(
    question: Question<T>,
    costUsd: number,
  ): Promise<[T, { model: string; usage: Usage }]> {
    const jobId = randomUUID();
    const session = await this.models.openSession(jobId, { ...DEFAULT_REPO_CONFIG.budget, costUsd });
    if (!session)
      throw new PrecedentError('unavailable', 'No model is configured. Set ANTHROPIC_API_KEY to add one.');
    try {
      return [await converse(session, question), { model: session.settings.id, usage: session.usage }];
    } catch (error) {
      if (error instanceof OverBudget)
        throw new PrecedentError('too-large', 'The budget for one run is spent.');
      throw error instanceof ModelFailure ? new PrecedentError('unavailable', error.message) : error;
    } finally {
      await this.recorded.discard(jobId);
    }
  }
}
