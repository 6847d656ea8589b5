import {
  digest,
  type Finding,
  type HeldBackRemark,
  type InputOf,
  type ScoreComments,
  type ThreadRow,
} from '@precedent/contracts';
import { claimOf, keyOf, type Claim } from '../harness/claim.js';

const SHOWN = { hunkCharacters: 600, textCharacters: 2500 };

export type ScoreQuestion = InputOf<typeof ScoreComments>['changes'][number];

/** The line that was remarked on is the last of its hunk. */
export function showRemark({ path, hunk, text }: HeldBackRemark): HeldBackRemark {
  return {
    path,
    hunk: hunk.slice(-SHOWN.hunkCharacters).toWellFormed(),
    text: text.slice(0, SHOWN.textCharacters).toWellFormed(),
  };
}

export function showThread({ path = '', hunk = '', comments }: ThreadRow): HeldBackRemark {
  return showRemark({ path, hunk, text: comments.flatMap(({ body }) => body ?? []).join('\n\nReply:\n') });
}

export function commentOf(finding: Finding): Claim {
  const claim = claimOf(finding);
  const { suggestion } = finding;
  return suggestion === undefined
    ? claim
    : { ...claim, text: `${claim.text}\nSuggested code:\n${suggestion}` };
}

/** The comments of all arms, each once and in the order of their digests, so that nothing tells the arms apart. */
export function scoreQuestionOf(
  diff: string,
  remarks: readonly HeldBackRemark[],
  findings: readonly Finding[],
): ScoreQuestion {
  const byKey = new Map(findings.map(commentOf).map((comment) => [keyOf(comment), comment]));
  const comments = [...byKey].sort(([a], [b]) => a.localeCompare(b)).map(([, comment]) => comment);
  return { diff, remarks: remarks.map(showRemark), comments };
}

export const keyOfQuestion = (question: unknown): string => digest([question], 16);

/** In order, each batch within both limits unless one item alone is over. */
export function batchesOf<T>(items: readonly T[], most: { items: number; characters: number }): T[][] {
  const batches: T[][] = [];
  let characters = Infinity;
  for (const item of items) {
    const size = JSON.stringify(item).length;
    if (characters + size > most.characters || batches.at(-1)?.length === most.items) {
      batches.push([]);
      characters = 0;
    }
    characters += size;
    batches.at(-1)?.push(item);
  }
  return batches;
}
