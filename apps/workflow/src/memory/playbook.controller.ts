import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { pathMatcher, quotedFile, quotesIgnored } from '@precedent/config';
import {
  AnswerFromMemory,
  AskPlaybook,
  citationOf,
  hasCode,
  PATIENTLY,
  NO_USAGE,
  Recall,
  type InputOf,
  type Memory,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { ignoreListOf } from '../repositories/scope-folders.js';

const MEMORIES = 8;
const TEXT_CHARACTERS = 6000;
const EXCERPT_CHARACTERS = 300;
const MAX_COST_USD = 0.5;

type Answer = OutputOf<typeof AskPlaybook>;
type Statements = OutputOf<typeof AnswerFromMemory>['statements'];

/** Answers a question from the memories that bear on it. */
@Controller()
export class PlaybookController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(AskPlaybook.name)
  async ask(@Payload() input: InputOf<typeof AskPlaybook>): Promise<Answer> {
    const { scope, question, useModel, ignore } = await redactFields(AskPlaybook.input, input);
    const queries = [{ id: 'question', path: '', hunk: question }];
    const { results, notices } = await this.bus.request(
      Recall,
      { scope, queries, limit: MEMORIES },
      PATIENTLY,
    );
    const memories = (results[0]?.memories ?? []).map((memory) => ({
      ...memory,
      text: memory.text.slice(0, TEXT_CHARACTERS).toWellFormed(),
      code: undefined,
      evidence: [],
      history: [],
    }));
    const unanswered: Answer = {
      answer: null,
      model: null,
      citations: memories.map(closest),
      usage: NO_USAGE,
      notices,
    };
    if (!useModel || memories.length === 0) return unanswered;

    try {
      const shown = await this.withoutIgnored(memories, scope, ignore);
      if (shown.length === 0) return unanswered;
      const asked = { scope, question, memories: shown, costUsd: MAX_COST_USD };
      const { statements, unsupported, model, usage } = await this.bus.request(
        AnswerFromMemory,
        asked,
        PATIENTLY,
      );
      if (unsupported > 0)
        notices.push(`Statements left out, as no memory says what they quote: ${unsupported}.`);
      return { ...unanswered, ...(statements.length > 0 && numbered(statements, memories)), model, usage };
    } catch (error) {
      if (!hasCode(error, 'unavailable', 'too-large')) throw error;
      return { ...unanswered, notices: [...notices, error.message] };
    }
  }

  /** Reading the repository's `ignore` list may take a fetch, so it is skipped when no memory quotes a file. */
  private async withoutIgnored(
    memories: Memory[],
    scope: string,
    given: string[] | undefined,
  ): Promise<Memory[]> {
    if (memories.every((memory) => quotedFile(memory) === undefined)) return memories;
    const isIgnored = pathMatcher(given ?? (await ignoreListOf(this.bus, scope)));
    return memories.filter((memory) => !quotesIgnored(memory, isIgnored));
  }
}

function closest(memory: Memory): Answer['citations'][number] {
  const whole = [memory.text, memory.kind === 'rejection' ? '' : memory.reason]
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
  const quote =
    whole.length > EXCERPT_CHARACTERS ? `${whole.slice(0, EXCERPT_CHARACTERS).toWellFormed()}…` : whole;
  return { ...citationOf(memory), quote };
}

function numbered(statements: Statements, memories: readonly Memory[]): Pick<Answer, 'answer' | 'citations'> {
  const quotes = Map.groupBy(
    statements.flatMap(({ support }) => support),
    ({ memoryId }) => memoryId,
  );
  const ids = [...quotes.keys()];
  const marksOf = (support: Statements[number]['support']): string =>
    [...new Set(support.map(({ memoryId }) => `[${ids.indexOf(memoryId) + 1}]`))].join('');
  return {
    answer: statements.map(({ text, support }) => `${text} ${marksOf(support)}`).join(' '),
    citations: [...quotes].flatMap(([id, support]) => {
      const memory = memories.find((candidate) => candidate.id === id);
      return memory ? { ...citationOf(memory), quote: support[0]?.quote ?? '' } : [];
    }),
  };
}
