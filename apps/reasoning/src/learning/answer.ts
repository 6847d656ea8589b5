import type { AnswerFromMemory, Memory, OutputOf } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { ANSWER_PROMPT } from '../prompts/system-prompts.js';
import { fence, memoryBody, showMemories } from '../prompts/untrusted.js';
import { MemoryLabels } from '../recall/precedents.js';

/** A word or two can be found in anything. */
const MIN_QUOTE_LENGTH = 8;

const Answer = z.object({
  statements: z.array(
    z.object({ text: z.string(), support: z.array(z.object({ memory: z.string(), quote: z.string() })) }),
  ),
});

type Checked = Pick<OutputOf<typeof AnswerFromMemory>, 'statements' | 'unsupported'>;

const plain = (text: string): string =>
  text
    .replace(/[\s`*]+/g, ' ')
    .trim()
    .toLowerCase();

export function answerQuestion(question: string, memories: readonly Memory[]): Question<Checked> {
  const labels = new MemoryLabels();
  const shown = section("The team's memories", showMemories(memories, labels));
  return {
    system: ANSWER_PROMPT,
    text: [shown, section('The question', [fence({}, question)])].join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: Answer.transform((answer) => {
      const statements = answer.statements
        .map(({ text, support }) => ({
          text: text.trim(),
          support: support.flatMap(({ memory: label, quote }) => {
            const memory = labels.resolve(label);
            const holds =
              memory &&
              plain(quote).length >= MIN_QUOTE_LENGTH &&
              plain(memoryBody(memory)).includes(plain(quote));
            return holds ? { memoryId: memory.id, quote: quote.trim() } : [];
          }),
        }))
        .filter(({ text, support }) => text && support.length > 0);
      return { statements, unsupported: answer.statements.length - statements.length };
    }),
  };
}
