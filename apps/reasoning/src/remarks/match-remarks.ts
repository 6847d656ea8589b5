import type { InputOf, MatchRemarks, OutputOf } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { REMARKS_PROMPT } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';

const Answer = z.object({
  remarks: z.array(
    z.object({ remark: z.string(), asksForChange: z.boolean(), findings: z.array(z.string()) }),
  ),
});

export function remarksQuestion({
  remarks,
  findings,
}: InputOf<typeof MatchRemarks>): Question<OutputOf<typeof MatchRemarks>['matches']> {
  const said = remarks.map(({ text, path, hunk }, at) =>
    fence({ remark: `R${at + 1}`, path }, hunk ? `${text}\nOn the last lines of:\n${hunk}` : text),
  );
  const found = findings.map(({ path, title, impact, fix, quote }, at) =>
    fence({ finding: `F${at + 1}`, path }, [title, impact, fix, 'On:', quote].join('\n')),
  );
  return {
    system: REMARKS_PROMPT,
    text: [section('The comments', said), section('The findings', found)].filter(Boolean).join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: Answer.transform((answer) =>
      remarks.map((_, at) => {
        const match = answer.remarks.find(({ remark }) => remark === `R${at + 1}`);
        if (!match) return null;
        const same = findings.filter((__, index) => match.findings.includes(`F${index + 1}`));
        return { asksForChange: match.asksForChange, findingIds: same.map(({ id }) => id) };
      }),
    ),
  };
}
