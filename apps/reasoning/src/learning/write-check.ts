import { LIMITS, type InputOf, type OutputOf, type WriteCheck } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { CHECK_PROMPT } from '../prompts/system-prompts.js';
import { fence, memoryBody } from '../prompts/untrusted.js';

/** A comment is on the last lines of its hunk. */
const SHOWN_LINES = 60;
const SHOWN_CHARACTERS = 4000;

const Answer = z.object({ structural: z.boolean(), rule: z.string(), broken: z.string(), fixed: z.string() });

type Written = OutputOf<typeof WriteCheck>['check'];

export function checkQuestion({ lesson, offences, refused }: InputOf<typeof WriteCheck>): Question<Written> {
  const code = offences.flatMap(({ label, path, code: hunk, suggestion }) => [
    fence({ code: label, path }, endOf(hunk)),
    ...(suggestion === undefined ? [] : [fence({ suggestion: label }, endOf(suggestion))]),
  ]);
  const sections = [
    section('The lesson', [fence({ path: lesson.path }, memoryBody({ ...lesson, code: undefined }))]),
    section('The code that was objected to', code),
    refused &&
      section('Your earlier rule, which was refused', [
        fence({ part: 'rule' }, refused.rule),
        fence({ part: 'reason' }, refused.reason),
      ]),
  ];
  return {
    system: CHECK_PROMPT,
    text: sections.filter(Boolean).join('\n\n'),
    schema: jsonSchemaOf(Answer),
    answer: Answer.partial({ rule: true, broken: true, fixed: true }).transform(
      ({ structural, rule = '', broken = '', fixed = '' }) =>
        structural ? { rule: tidy(rule), broken: tidy(broken) || undefined, fixed: tidy(fixed) } : undefined,
    ),
  };
}

function endOf(code: string): string {
  return code.split('\n').slice(-SHOWN_LINES).join('\n').slice(-SHOWN_CHARACTERS).toWellFormed();
}

/** Models fence code even inside JSON. */
function tidy(code: string): string {
  const bare = /^\s*```\w*\n([^]*?)```\s*$/.exec(code)?.[1] ?? code;
  return bare.slice(0, LIMITS.checkBytes).toWellFormed();
}
