import type { CommentRuling, InputOf, ScoreComments } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { readPrompt } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import { showRemark } from './learnable.js';

export const SCORE_PROMPT = readPrompt('score');

const Answer = z.object({
  comments: z.array(
    z.object({ comment: z.string(), reason: z.string(), satisfies: z.array(z.string()), noise: z.boolean() }),
  ),
});

/** Such as `C2.1`, for the first comment on the second change. */
const labelOf = (letter: string, change: number, at: number): string => `${letter}${change + 1}.${at + 1}`;

/** An answer that passes over a comment, or names another change's remark, is unusable: it must not pass for a miss. */
export function scoreQuestion({ changes }: InputOf<typeof ScoreComments>): Question<CommentRuling[][]> {
  const sections = changes.map(({ diff, remarks, comments }, change) =>
    section(`Change ${change + 1}`, [
      fence({ is: 'the diff' }, diff),
      ...remarks.map((remark, at) => showRemark({ remark: labelOf('R', change, at) }, remark)),
      ...comments.map(({ text, path, lines }, at) =>
        fence({ comment: labelOf('C', change, at), path, lines }, text),
      ),
    ]),
  );
  return {
    system: SCORE_PROMPT,
    text: sections.join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: Answer.transform((answer, context) =>
      changes.map(({ remarks, comments }, change) => {
        const labels = remarks.map((_, at) => labelOf('R', change, at));
        return comments.map((_, at) => {
          const label = labelOf('C', change, at);
          const ruling = answer.comments.find(({ comment }) => comment === label);
          const satisfies = ruling?.satisfies.map((remark) => labels.indexOf(remark)) ?? [];
          if (ruling && !satisfies.includes(-1))
            return { satisfies, noise: ruling.noise, reason: ruling.reason };
          context.addIssue({ code: 'custom', message: `${label} has no usable ruling` });
          return z.NEVER;
        });
      }),
    ),
  };
}
