import type { HeldBackRemark, InputOf, JudgeLearnable, OutputOf } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { readPrompt } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import { label } from './label.js';

export const LEARNABLE_PROMPT = readPrompt('score-learnable');

const Ruling = z.object({ remark: z.string(), reason: z.string(), thread: z.string().nullable() });

/** An answer that passes over a remark, or names a thread that is not there, is unusable. */
export function learnableQuestion({
  threads,
  remarks,
}: InputOf<typeof JudgeLearnable>): Question<OutputOf<typeof JudgeLearnable>['rulings']> {
  const ruling = Ruling.extend({
    remark: label('R', remarks.length),
    thread: label('T', threads.length).nullable(),
  });
  return {
    system: LEARNABLE_PROMPT,
    text: [
      section(
        'The earlier threads',
        threads.map((each, at) => showRemark({ thread: `T${at + 1}` }, each)),
      ),
      section(
        'The later remarks',
        remarks.map((each, at) => showRemark({ remark: `R${at + 1}` }, each)),
      ),
    ].join('\n\n'),
    schema: jsonSchemaOf(z.object({ remarks: z.array(Ruling) })),
    answer: z
      .object({ remarks: z.array(ruling) })
      .transform((answer) => answer.remarks.toSorted((a, b) => a.remark - b.remark))
      .refine((all) => all.length === remarks.length && all.every(({ remark }, at) => remark === at)),
  };
}

export function showRemark(name: Record<string, string>, { path, hunk, text }: HeldBackRemark): string {
  return fence({ ...name, path }, hunk ? `On the last line of:\n${hunk}\n\nSaid:\n${text}` : text);
}
