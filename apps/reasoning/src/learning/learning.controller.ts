import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  AnswerFromMemory,
  DistilLessons,
  RelateLessons,
  WriteCheck,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import type { Question } from '../model/conversation.js';
import { ModelService, Unanswered } from '../model/model.service.js';
import { answerQuestion } from './answer.js';
import { distilQuestion } from './distil.js';
import { relateQuestion } from './relate.js';
import { checkQuestion } from './write-check.js';

/** The model calls that learning needs, since only this service holds the key. */
@Controller()
export class LearningController {
  constructor(private readonly models: ModelService) {}

  @MessagePattern(DistilLessons.name)
  async distil(@Payload() input: InputOf<typeof DistilLessons>): Promise<OutputOf<typeof DistilLessons>> {
    const [lessons, spent] = await this.askAboutBatch(input, distilQuestion(input));
    return { lessons, ...spent };
  }

  @MessagePattern(RelateLessons.name)
  async relate(@Payload() input: InputOf<typeof RelateLessons>): Promise<OutputOf<typeof RelateLessons>> {
    const [relations, spent] = await this.askAboutBatch(input, relateQuestion(input));
    return { relations, ...spent };
  }

  @MessagePattern(WriteCheck.name)
  async writeCheck(@Payload() input: InputOf<typeof WriteCheck>): Promise<OutputOf<typeof WriteCheck>> {
    const [check, spent] = await this.models.askOnce(input.scope, checkQuestion(input), input.costUsd);
    return { check, ...spent };
  }

  @MessagePattern(AnswerFromMemory.name)
  async answer(
    @Payload() input: InputOf<typeof AnswerFromMemory>,
  ): Promise<OutputOf<typeof AnswerFromMemory>> {
    const [answer, spent] = await this.models.askOnce(
      input.scope,
      answerQuestion(input.question, input.memories),
      input.costUsd,
    );
    return { ...answer, ...spent };
  }

  private async askAboutBatch<T>(
    { scope, costUsd }: { scope: string; costUsd: number },
    question: Question<T[]>,
  ): Promise<[T[], Omit<OutputOf<typeof DistilLessons>, 'lessons'>]> {
    try {
      return await this.models.askOnce(scope, question, costUsd);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      const { spent, message, isTooMuch } = error;
      return [[], { ...spent, failure: { message, isTooMuch } }];
    }
  }
}
