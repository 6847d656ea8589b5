import { messageOf, type Doubt, type FindingFacts } from '@precedent/contracts';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Identified } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import type { ModelSession } from '../model/session.js';
import { section } from '../prompts/briefing.js';
import { JUDGE_PROMPT } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import type { Journal } from './journal.js';

/** A model that is shown many more pairs at once mixes them up. */
const PAIRS_PER_CALL = 20;
const MAX_PAIRS = 100;
const PROSE_CHARACTERS = 1500;
const QUOTE_CHARACTERS = 1500;
/** Ample for any reason that is typed. A longer one is cut in its middle, as a condition often comes last. */
const REASON_CHARACTERS = 6000;

const Ruling = z.enum(['covered', 'different', 'unsure']);
const Answer = z.object({ rulings: z.array(z.object({ pair: z.int(), ruling: Ruling })) });

interface Pair {
  readonly finding: Identified;
  readonly doubt: Doubt;
}

/** By doubt: whether its rejection answers its finding. One that got no ruling is absent. */
export type Rulings = ReadonlyMap<Doubt, boolean>;

/** Asks a model which rejections answer their findings. */
export async function judge(
  doubtful: readonly Doubt[],
  findings: readonly Identified[],
  session: ModelSession,
  journal: Journal,
): Promise<Rulings> {
  const pairs = closestFirst(doubtful, findings);
  if (pairs.length > MAX_PAIRS) {
    journal.notice(
      'Some findings were compared only with the rejections closest to them, and may repeat another.',
    );
  }
  const asked = pairs.slice(0, MAX_PAIRS);
  const calls = Map.groupBy(asked, (_, at) => Math.floor(at / PAIRS_PER_CALL)).values();
  const rulings = await pLimit(session.settings.concurrency).map(calls, (some) =>
    ask(some, session).catch((error: unknown) => {
      journal.notice(`Some findings were not compared with the team's rejections: ${messageOf(error)}`);
      return [];
    }),
  );
  return new Map(rulings.flat());
}

/** Every finding's closest rejection comes before any finding's second. */
function closestFirst(doubtful: readonly Doubt[], findings: readonly Identified[]): Pair[] {
  return findings
    .flatMap((finding) =>
      doubtful
        .filter(({ findingId }) => findingId === finding.id)
        .map((doubt, rank) => ({ finding, doubt, rank })),
    )
    .sort((a, b) => a.rank - b.rank);
}

async function ask(pairs: readonly Pair[], session: ModelSession): Promise<[Doubt, boolean][]> {
  const text = pairs
    .map(({ finding, doubt }, at) =>
      section(`Pair ${at + 1}`, [...showRejection(doubt), showFinding(finding)]),
    )
    .join('\n\n');
  const { rulings } = await converse(session, {
    system: JUDGE_PROMPT,
    text,
    schema: jsonSchemaOf(Answer),
    answer: Answer,
  });
  return pairs.flatMap(({ doubt }, at): [Doubt, boolean][] => {
    const given = rulings.filter(({ pair }) => pair === at + 1);
    return given.length === 0 ? [] : [[doubt, given.every(({ ruling }) => ruling === 'covered')]];
  });
}

function showRejection({ rejected }: Doubt): string[] {
  const { title, text, reason, reach, path, symbol, code, around } = rejected;
  const half = REASON_CHARACTERS / 2;
  const said =
    reason && reason.length > REASON_CHARACTERS
      ? `${reason.slice(0, half)} […] ${reason.slice(-half)}`.toWellFormed()
      : reason;
  return [
    fence({ kind: 'rejection', path, symbol, reach }, describe([title, text], code, around)),
    ...(said ? [fence({ kind: 'reason' }, said)] : []),
  ];
}

function showFinding({ path, symbol, title, impact, fix, quote, around }: Identified): string {
  return fence({ kind: 'finding', path, symbol }, describe([title, impact, fix], quote, around));
}

function describe(
  prose: readonly (string | undefined)[],
  quote = '',
  around?: FindingFacts['around'],
): string {
  const marked = (mark: string, code = ''): string[] =>
    code ? code.split('\n').map((line) => `${mark}| ${line}`) : [];
  const code = [
    ...marked(' ', around?.above),
    ...marked('>', quote.slice(0, QUOTE_CHARACTERS)),
    ...marked(' ', around?.below),
  ];
  const words = prose.filter(Boolean).join('\n').slice(0, PROSE_CHARACTERS);
  return [words, code.join('\n')].filter(Boolean).join('\n\n').toWellFormed();
}
