import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  citationOf,
  hasCode,
  Intent,
  ReadReply,
  StoreAnswers,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { z } from 'zod';
import { ChangeReader } from '../change/change-reader.js';
import { rowsOf } from '../change/source-file.js';
import { ModelOutage } from '../model/failure.js';
import { jsonSchemaOf } from '../model/model.js';
import { ModelService } from '../model/model.service.js';
import { ReviewNotes } from '../notes/review-notes.js';
import { RepositoryTools } from '../passes/repository-tools.js';
import { section } from '../prompts/briefing.js';
import { REPLY_PROMPT } from '../prompts/system-prompts.js';
import { fence, showMemory, showRows } from '../prompts/untrusted.js';
import { MemoryLabels } from '../recall/precedents.js';
import { TeamMemory } from '../recall/team-memory.js';
import { AnswerStore } from '../stored-reviews/answers.store.js';
import { ReviewStore } from '../stored-reviews/reviews.store.js';
import { plainIntent } from './plain-intent.js';

const MAX_COST_USD = 0.5;
const TOOL_ROUNDS = 3;
const LINE_CHARACTERS = 1000;
const NEARBY_LINES = 40;
const ANSWER_CHARACTERS = 4000;

const Answer = z.object({
  intent: Intent,
  finding: z.string(),
  answer: z.string(),
  citations: z.array(z.string()),
});
const LenientAnswer = Answer.extend({ finding: z.string().catch('') });

type Request = InputOf<typeof ReadReply>;
type Reading = OutputOf<typeof ReadReply>;

@Controller()
export class RepliesController {
  constructor(
    private readonly bus: Bus,
    private readonly models: ModelService,
    private readonly reviews: ReviewStore,
    private readonly answers: AnswerStore,
  ) {}

  @MessagePattern(StoreAnswers.name)
  async store(
    @Payload() { reviewId, ...answered }: InputOf<typeof StoreAnswers>,
  ): Promise<OutputOf<typeof StoreAnswers>> {
    // A repeat may come after the review, when nothing would delete it.
    if (!(await this.reviews.get(reviewId))) await this.answers.keep(reviewId, answered);
    return {};
  }

  @MessagePattern(ReadReply.name)
  async read(@Payload() request: Request): Promise<Reading> {
    try {
      if (request.useModel && this.models.id !== null) return await this.askModel(request);
    } catch (error) {
      const waits = request.mayWait && error instanceof ModelOutage;
      if (waits || !hasCode(error, 'unavailable', 'too-large', 'not-found')) throw error;
    }
    return { intent: plainIntent(request.ownWords), answer: '', citations: [], byModel: false };
  }

  private async askModel({ scope, change, place, messages, findings, questions }: Request): Promise<Reading> {
    const reader = change && new ChangeReader(this.bus, change, scope);
    const ignored = async (): Promise<string[]> => (await reader?.describe())?.config.ignore ?? [];
    const memory = new TeamMemory(this.bus, scope, new ReviewNotes(() => undefined), ignored);
    const labels = new MemoryLabels();
    const [code, memories] = await Promise.all([
      reader ? codeAround(reader, place) : [],
      memory.askWithRejections(messages.map(({ text }) => text).join('\n')).catch(() => []),
    ]);
    const parts = [
      section(
        "The team's memories",
        memories.map((one) => showMemory(labels.labelOf(one), one)),
      ),
      section('The code, as it is now', code),
      section(
        'Your findings',
        findings.map(({ path, line, title, impact, fix }, at) =>
          fence({ finding: `F${at + 1}`, path, line }, [title, impact, fix].join('\n')),
        ),
      ),
      section(
        'Your open questions',
        questions.map((text) => fence({}, text)),
      ),
      section(
        'The discussion',
        messages.map(({ from, text }) => fence({ from: from === 'bot' ? 'you' : from }, text)),
      ),
    ];
    const question = {
      system: REPLY_PROMPT,
      text: parts.filter(Boolean).join('\n\n'),
      schema: jsonSchemaOf(Answer),
      answer: LenientAnswer,
      toolbox: reader && new RepositoryTools(reader, memory, labels),
      toolRounds: TOOL_ROUNDS,
    };
    const [{ intent, finding, answer, citations }] = await this.models.askOnce(scope, question, MAX_COST_USD);
    const cited = new Set(citations.flatMap((label) => labels.resolve(label) ?? []));
    return {
      intent: intent === 'answer' && questions.length === 0 ? 'other' : intent,
      findingId: findings.find((_, at) => finding.trim().toUpperCase() === `F${at + 1}`)?.id,
      answer: answer.trim().slice(0, ANSWER_CHARACTERS).toWellFormed(),
      citations: [...cited].map(citationOf),
      byModel: true,
    };
  }
}

async function codeAround(reader: ChangeReader, place: Request['place']): Promise<string[]> {
  if (!place) return [];
  const { path, line = 1 } = place;
  try {
    const lines = (await reader.file(path)).map((text) => text.slice(0, LINE_CHARACTERS).toWellFormed());
    const rows = rowsOf([], lines).slice(Math.max(0, line - 1 - NEARBY_LINES), line + NEARBY_LINES);
    return [fence({ path, line }, showRows(rows))];
  } catch (error) {
    if (hasCode(error, 'not-found', 'invalid-input', 'too-large')) return [];
    throw error;
  }
}
