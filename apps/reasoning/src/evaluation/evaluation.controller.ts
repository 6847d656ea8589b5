import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  digest,
  DigestPrompts,
  MatchFindings,
  PrecedentError,
  ReportTape,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { WEIGH_PROMPT } from '../conventions/question.js';
import { ModelService } from '../model/model.service.js';
import { PASSES } from '../passes/passes.js';
import { FINDINGS_PROMPT, JUDGE_PROMPT, REFUTE_PROMPT } from '../prompts/system-prompts.js';
import { MATCH_PROMPT, matchQuestion } from './match.js';

/** What `eval reviews` needs of the service that holds the key. */
@Controller()
export class EvaluationController {
  constructor(private readonly models: ModelService) {}

  @MessagePattern(MatchFindings.name)
  async match(@Payload() input: InputOf<typeof MatchFindings>): Promise<OutputOf<typeof MatchFindings>> {
    const [pairs, { usage }] = await this.models.askOnce(
      undefined,
      matchQuestion(input),
      DEFAULT_REPO_CONFIG.budget.costUsd,
    );
    return { pairs, usage };
  }

  @MessagePattern(DigestPrompts.name)
  prompts(): OutputOf<typeof DigestPrompts> {
    // Git may check the same prompts out with other line endings.
    const prompts = [
      FINDINGS_PROMPT,
      ...PASSES.map(({ job }) => job),
      WEIGH_PROMPT,
      REFUTE_PROMPT,
      JUDGE_PROMPT,
      MATCH_PROMPT,
    ];
    return {
      digest: digest(
        prompts.map((text) => text.replaceAll('\r', '')),
        12,
      ),
    };
  }

  @MessagePattern(ReportTape.name)
  tape(): OutputOf<typeof ReportTape> {
    if (this.models.tape) return this.models.tape.report;
    throw new PrecedentError('not-found', 'Only an evaluation keeps a tape of model calls.');
  }
}
