import { readFileSync } from 'node:fs';
import type { InputOf, MatchFindings } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { fence } from '../prompts/untrusted.js';
import { label } from './label.js';

export const MATCH_PROMPT = readFileSync(new URL('../../prompts/match.md', import.meta.url), 'utf8');

const Answer = z.object({
  matches: z.array(z.object({ finding: z.string(), reason: z.string(), issues: z.array(z.string()) })),
});

/** An answer that passes over a finding, or names one that is not there, is unusable: it must not pass for a miss. */
export function matchQuestion({
  findings,
  issues,
}: InputOf<typeof MatchFindings>): Question<[number, number][]> {
  const show = (name: string, letter: string, claims: typeof findings): string[] =>
    claims.map(({ text, path, lines }, at) => fence({ [name]: `${letter}${at + 1}`, path, lines }, text));
  const match = z.object({
    finding: label('F', findings.length),
    issues: z.array(label('K', issues.length)),
  });
  return {
    system: MATCH_PROMPT,
    text: [
      section('The known issues', show('issue', 'K', issues)),
      section('The findings', show('finding', 'F', findings)),
    ].join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: z
      .object({ matches: z.array(match) })
      .refine(({ matches }) => new Set(matches.map(({ finding }) => finding)).size === findings.length)
      .transform(({ matches }) =>
        matches.flatMap((each) => each.issues.map((issue): [number, number] => [each.finding, issue])),
      ),
  };
}
