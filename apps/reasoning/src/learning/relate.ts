import { LessonVersion, Relation, type LessonPairs, type RelatedPair } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { RELATE_PROMPT } from '../prompts/system-prompts.js';
import { fence, memoryBody } from '../prompts/untrusted.js';
import { Optional, wordingOf } from './wording.js';

const Ruling = z.object({ pair: z.int(), relation: Relation });
const words = z.string().nullable();
const SCHEMA = jsonSchemaOf(
  z.object({ relations: z.array(Ruling.extend({ title: words, text: words, reason: words })) }),
);
const Answer = z.object({
  relations: z.array(Ruling.extend({ title: Optional, text: Optional, reason: Optional })),
});

/** A pair that the model passes over stays as two lessons. */
export function relateQuestion({ lessons, pairs }: LessonPairs): Question<RelatedPair[]> {
  const labelOf = (id: string): string => `M${lessons.findIndex((lesson) => lesson.id === id) + 1}`;
  const shown = lessons.map((lesson) => {
    const { id, kind, path, isRewordable } = lesson;
    const wording = isRewordable ? undefined : 'fixed';
    return fence({ memory: labelOf(id), kind, path, wording }, memoryBody(lesson));
  });
  const list = pairs.map((pair, at) => `${at + 1}. ${pair.map(labelOf).join(' and ')}`);
  return {
    system: RELATE_PROMPT,
    text: [section('The lessons', shown), section('The pairs', [list.join('\n')])].join('\n\n'),
    schema: SCHEMA,
    answer: Answer.transform(({ relations }) =>
      pairs.flatMap((ids, at): RelatedPair[] => {
        const ruling = relations.find(({ pair }) => pair === at + 1);
        const [one, other] = ids.map((id) => LessonVersion.parse(lessons.find((lesson) => lesson.id === id)));
        if (!ruling || !one || !other) return [];
        return [{ pair: [one, other], relation: ruling.relation, wording: wordingOf(ruling) }];
      }),
    ),
  };
}
