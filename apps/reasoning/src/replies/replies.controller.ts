import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { citationOf, hasCode, Intent, ReadReply, type InputOf, type OutputOf } from '@precedent/contracts';
import { z } from 'zod';
import { ChangeReader } from '../change/change-reader.js';
import { rowsOf } from '../change/source-file.js';
import { RepositoryTools } from '../inspection/repository-tools.js';
import { jsonSchemaOf } from '../model/model.js';
import { ModelService } from '../model/model.service.js';
import { section } from '../prompts/briefing.js';
import { REPLY_PROMPT } from '../prompts/system-prompts.js';
import { fence, showMemory, showRows } from '../prompts/untrusted.js';
import { Labels } from '../recall/precedents.js';
import { TeamMemory } from '../recall/team-memory.js';
import { Journal } from '../review/journal.js';

const MAX_COST_USD = 0.5;
const TOOL_ROUNDS = 3;
const NEARBY_LINES = 40;
const ANSWER_CHARACTERS = 4000;

const Answer = z.object({ intent: Intent, answer: z.string(), citations: z.array(z.string()) });

type Request = InputOf<typeof ReadReply>;

@Controller()
export class RepliesController {
  constructor(
    private readonly bus: Bus,
    private readonly models: ModelService,
  ) {}

  @MessagePattern(ReadReply.name)
  async read(@Payload() { scope, change, place, messages }: Request): Promise<OutputOf<typeof ReadReply>> {
    const reader = new ChangeReader(this.bus, change);
    const memory = new TeamMemory(this.bus, scope, new Journal(() => undefined));
    const labels = new Labels();
    const [code, memories] = await Promise.all([
      codeAround(reader, place),
      memory.ask(messages.map(({ text }) => text).join('\n')).catch(() => []),
    ]);
    const parts = [
      section(
        "The team's memories",
        memories.map((one) => showMemory(labels.labelOf(one), one)),
      ),
      section('The code, as it is now', code),
      section(
        'The discussion',
        messages.map(({ from, text }) => fence({ from: from === 'bot' ? 'you' : from }, text)),
      ),
    ];
    const question = {
      system: REPLY_PROMPT,
      text: parts.filter(Boolean).join('\n\n'),
      schema: jsonSchemaOf(Answer),
      answer: Answer,
      toolbox: new RepositoryTools(reader, memory, labels),
      toolRounds: TOOL_ROUNDS,
    };
    const [{ intent, answer, citations }] = await this.models.askOnce(question, MAX_COST_USD);
    const cited = new Set(citations.flatMap((label) => labels.resolve(label) ?? []));
    return {
      intent,
      answer: answer.trim().slice(0, ANSWER_CHARACTERS).toWellFormed(),
      citations: [...cited].map(citationOf),
    };
  }
}

async function codeAround(reader: ChangeReader, place: Request['place']): Promise<string[]> {
  if (!place) return [];
  const { path, line = 1 } = place;
  try {
    const rows = rowsOf([], await reader.file(path)).slice(
      Math.max(0, line - 1 - NEARBY_LINES),
      line + NEARBY_LINES,
    );
    return [fence({ path, line }, showRows(rows))];
  } catch (error) {
    if (hasCode(error, 'not-found', 'invalid-input', 'too-large')) return [];
    throw error;
  }
}
