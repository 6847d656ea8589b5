import { Relation, type Memory } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { RELATE_PROMPT } from '../prompts/system-prompts.js';
import { showMemories } from '../prompts/untrusted.js';
import { MemoryLabels } from '../recall/precedents.js';

const Answer = z.object({ relations: z.array(z.object({ pair: z.int(), relation: Relation })) });

/** A pair that the model passes over stays as two lessons. */
export function relateQuestion(pairs: readonly (readonly [Memory, Memory])[]): Question<Relation[]> {
  const labels = new MemoryLabels();
  const lessons = new Map(pairs.flat().map((lesson) => [lesson.id, lesson]));
  const shown = section('The lessons', showMemories([...lessons.values()], labels));
  const list = pairs.map(
    (pair, at) => `${at + 1}. ${pair.map((lesson) => labels.labelOf(lesson)).join(' and ')}`,
  );
  return {
    system: RELATE_PROMPT,
    text: [shown, section('The pairs', [list.join('\n')])].join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: Answer.transform(({ relations }) =>
      pairs.map((_, at) => relations.find(({ pair }) => pair === at + 1)?.relation ?? 'unrelated'),
    ),
  };
}
