import { messageOf } from '@precedent/contracts';
import { z } from 'zod';
import type { Identified } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import type { ModelSession } from '../model/session.js';
import { section } from '../prompts/briefing.js';
import { JUDGE_PROMPT } from '../prompts/system-prompts.js';
import { fence, memoryBody } from '../prompts/untrusted.js';
import { abridge } from '../recall/precedents.js';
import type { Rejections } from '../recall/team-memory.js';
import type { Journal } from './journal.js';

/** Keeps the call small. The findings of any further pairs are shown. */
const MAX_PAIRS = 20;
const FINDING_CHARACTERS = 3000;

const Answer = z.object({
  rulings: z.array(z.object({ pair: z.int(), ruling: z.enum(['covered', 'different', 'unsure']) })),
});

type Doubt = Rejections['doubtful'][number];

/** Asks, in one call, which borderline rejections cover their findings. Whatever goes wrong, none does. */
export async function judge(
  doubtful: readonly Doubt[],
  findings: readonly Identified[],
  session: ModelSession,
  journal: Journal,
): Promise<Rejections['withheld']> {
  const pairs = findings
    .filter(({ category }) => category !== 'security')
    .flatMap((finding) =>
      doubtful.filter(({ findingId }) => findingId === finding.id).map((doubt) => ({ finding, doubt })),
    )
    .slice(0, MAX_PAIRS);
  if (pairs.length === 0) return [];

  const text = pairs
    .map(({ finding, doubt }, at) => section(`Pair ${at + 1}`, [showRejection(doubt), showFinding(finding)]))
    .join('\n\n');
  try {
    const question = { system: JUDGE_PROMPT, text, schema: jsonSchemaOf(Answer), answer: Answer };
    const { rulings } = await converse(session, question);
    return pairs
      .filter((_, at) => {
        const given = rulings.filter(({ pair }) => pair === at + 1);
        return given.length > 0 && given.every(({ ruling }) => ruling === 'covered');
      })
      .map(({ doubt: { findingId, reason, memoryId } }) => ({ findingId, reason, memoryId }));
  } catch (error) {
    journal.notice(
      `Findings that resemble rejected ones were not judged, and are shown: ${messageOf(error)}`,
    );
    return [];
  }
}

function showRejection({ rejection }: Doubt): string {
  const { path, reach } = rejection;
  return fence({ kind: 'rejection', path, reach }, memoryBody(abridge(rejection)));
}

function showFinding({ path, symbol, title, impact, fix, excerpt }: Identified): string {
  const code = excerpt.map(({ text }) => text).join('\n');
  const body = [title, impact, fix, `About this code:\n${code}`].join('\n');
  return fence({ kind: 'finding', path, symbol }, body.slice(0, FINDING_CHARACTERS).toWellFormed());
}
