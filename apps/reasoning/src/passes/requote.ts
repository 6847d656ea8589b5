import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import { FindAnswer, type Draft } from '../prompts/answers.js';
import { section } from '../prompts/briefing.js';
import { fence } from '../prompts/untrusted.js';
import type { Answer } from './find.js';
import type { PassContext } from './passes.js';

const ASK = `You raised these findings, but their quotes are not in their files. Give each one again, with the same
path and title, and with the quote copied exactly. Leave out any whose code is not there, and add none.`;

/** Asks once for better quotes. Only the place is taken from the answer, so it can add and reword nothing. */
export async function requote(
  { session }: PassContext,
  { task, briefing, toolbox }: Answer,
  misquoted: readonly Draft[],
): Promise<Map<Draft, Draft>> {
  if (misquoted.length === 0) return new Map();
  const listed = misquoted.map(({ path, side, line, title, quote, impact }) =>
    fence({ misquoted: path, side, line, title }, `${quote}\n\n${impact}`),
  );
  try {
    const { findings } = await converse(session, {
      system: task.system,
      text: `${briefing}\n\n${section('Findings to quote again', [ASK, ...listed])}`,
      schema: task.schema,
      answer: FindAnswer,
      toolbox,
      toolRounds: 1,
    });
    return new Map(
      misquoted.map((draft) => {
        const again = findings.find((other) => other?.path === draft.path && other.title === draft.title);
        const { side, line, quote } = again ?? draft;
        // The suggestion was written for code that the model had misread.
        return [draft, { ...draft, side, line, quote, suggestion: undefined }];
      }),
    );
  } catch (error) {
    // The findings stay ungrounded, and the verdict says so.
    if (error instanceof ModelFailure) return new Map();
    throw error;
  }
}
