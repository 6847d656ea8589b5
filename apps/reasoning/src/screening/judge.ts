import { Injectable } from '@nestjs/common';
import { digest, messageOf, type Doubt, type FindingFacts } from '@precedent/contracts';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Identified } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import type { ModelSession } from '../model/session.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { section } from '../prompts/briefing.js';
import { JUDGE_PROMPT } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import { RulingStore } from './rulings.store.js';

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
  readonly doubt: Doubt;
  readonly parts: readonly string[];
  readonly key: string;
}

export interface Judging {
  readonly session: ModelSession;
  readonly notes: ReviewNotes;
  readonly useCache: boolean;
}

/** Asks a model which rejections answer their findings. */
@Injectable()
export class Judge {
  constructor(private readonly store: RulingStore) {}

  /** By doubt: whether its rejection covers its finding. One that got no ruling is absent. */
  async rule(
    doubtful: readonly Doubt[],
    findings: readonly Identified[],
    { session, notes, useCache }: Judging,
  ): Promise<Map<Doubt, boolean>> {
    const pairs = pairsOf(doubtful, findings, session.settings.id);
    const byFinding = Map.groupBy(pairs, ({ doubt }) => doubt.findingId);
    const known = await this.store.on(useCache ? [...byFinding.keys()] : []);
    const open = pairs.filter(({ key }) => !known.has(key));
    const fresh = await askAll(open, session, notes);

    const rulings = new Map<Doubt, boolean>();
    for (const [findingId, own] of byFinding) {
      const ruled = own.flatMap(({ doubt, key }) => {
        const covers = fresh.get(key) ?? known.get(key);
        return covers === undefined ? [] : { doubt, key, covers };
      });
      for (const { doubt, covers } of ruled) rulings.set(doubt, covers);
      if (own.some(({ key }) => fresh.has(key))) {
        await this.store.replace(
          findingId,
          ruled.map(({ key, covers }) => [key, covers]),
        );
      }
    }
    return rulings;
  }
}

/** Every finding's closest rejection comes before any finding's second. */
function pairsOf(doubtful: readonly Doubt[], findings: readonly Identified[], model: string): Pair[] {
  return findings
    .flatMap((finding) =>
      doubtful
        .filter(({ findingId }) => findingId === finding.id)
        .map((doubt, rank) => {
          const parts = [...showRejection(doubt), showFinding(finding)];
          return { doubt, parts, rank, key: digest([JUDGE_PROMPT, model, parts], 16) };
        }),
    )
    .sort((a, b) => a.rank - b.rank);
}

async function askAll(
  pairs: readonly Pair[],
  session: ModelSession,
  notes: ReviewNotes,
): Promise<Map<string, boolean>> {
  if (pairs.length > MAX_PAIRS) {
    notes.notice(
      'Some findings were compared only with the rejections closest to them, and may repeat another.',
    );
  }
  const calls = Map.groupBy(pairs.slice(0, MAX_PAIRS), (_, at) => Math.floor(at / PAIRS_PER_CALL)).values();
  const rulings = await pLimit(session.settings.concurrency).map(calls, (some) =>
    ask(some, session).catch((error: unknown) => {
      notes.notice(`Some findings were not compared with the team's rejections: ${messageOf(error)}`);
      return [];
    }),
  );
  return new Map(rulings.flat());
}

async function ask(pairs: readonly Pair[], session: ModelSession): Promise<[string, boolean][]> {
  const text = pairs.map(({ parts }, at) => section(`Pair ${at + 1}`, parts)).join('\n\n');
  const { rulings } = await converse(session, {
    system: JUDGE_PROMPT,
    text,
    schema: jsonSchemaOf(Answer),
    answer: Answer,
  });
  return pairs.flatMap(({ key }, at): [string, boolean][] => {
    const given = rulings.filter(({ pair }) => pair === at + 1);
    return given.length === 0 ? [] : [[key, given.every(({ ruling }) => ruling === 'covered')]];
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
