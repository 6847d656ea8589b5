import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  digest,
  DigestPrompts,
  JudgeLearnable,
  MatchFindings,
  PrecedentError,
  ReportTape,
  ScoreComments,
  type InputOf,
  type OutputOf,
  type Usage,
} from '@precedent/contracts';
import { WEIGH_PROMPT } from '../conventions/question.js';
import type { Question } from '../model/conversation.js';
import { ModelService } from '../model/model.service.js';
import { PASSES } from '../passes/passes.js';
import { FINDINGS_PROMPT, JUDGE_PROMPT, REFUTE_PROMPT } from '../prompts/system-prompts.js';
import { LEARNABLE_PROMPT, learnableQuestion } from './learnable.js';
import { MATCH_PROMPT, matchQuestion } from './match.js';
import { SCORE_PROMPT, scoreQuestion } from './score.js';

/** What an evaluation needs of the service that holds the key. */
@Controller()
export class EvaluationController {
  constructor(private readonly models: ModelService) {}

  @MessagePattern(MatchFindings.name)
  async match(@Payload() input: InputOf<typeof MatchFindings>): Promise<OutputOf<typeof MatchFindings>> {
    const [pairs, { usage }] = await this.ask(matchQuestion(input));
    return { pairs, usage };
  }

  @MessagePattern(JudgeLearnable.name)
  async learnable(
    @Payload() input: InputOf<typeof JudgeLearnable>,
  ): Promise<OutputOf<typeof JudgeLearnable>> {
    const [rulings, { usage }] = await this.ask(learnableQuestion(input));
    return { rulings, usage };
  }

  @MessagePattern(ScoreComments.name)
  async score(@Payload() input: InputOf<typeof ScoreComments>): Promise<OutputOf<typeof ScoreComments>> {
    const [rulings, { usage }] = await this.ask(scoreQuestion(input));
    return { rulings, usage };
  }

  @MessagePattern(DigestPrompts.name)
  prompts(): OutputOf<typeof DigestPrompts> {
    const prompts = [
      FINDINGS_PROMPT,
      ...PASSES.map(({ job }) => job),
      WEIGH_PROMPT,
      REFUTE_PROMPT,
      JUDGE_PROMPT,
      MATCH_PROMPT,
    ];
    return {
      digest: digestOf(...prompts),
      learnable: digestOf(LEARNABLE_PROMPT),
      score: digestOf(SCORE_PROMPT),
    };
  }

  @MessagePattern(ReportTape.name)
  tape(): OutputOf<typeof ReportTape> {
    if (this.models.tape) return this.models.tape.report;
    throw new PrecedentError('not-found', 'Only an evaluation keeps a tape of model calls.');
  }

  private ask<T>(question: Question<T>): Promise<[T, { usage: Usage }]> {
    return this.models.askOnce(undefined, question, DEFAULT_REPO_CONFIG.budget.costUsd);
  }
}

/** Git may check the same prompts out with other line endings. */
function digestOf(...prompts: string[]): string {
  return digest(
    prompts.map((text) => text.replaceAll('\r', '')),
    12,
  );
}
