import type { Memory } from '@precedent/contracts';
import { z } from 'zod';
import { passagesOf, type Passage } from '../bundles/passages.js';
import { linesOn, type ReviewFile } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { otherFiles, section, showPassage } from '../prompts/briefing.js';
import { citedSection, findingsSection } from '../prompts/findings.js';
import { readPrompt } from '../prompts/system-prompts.js';
import type { ReviewContext } from '../read/review-context.js';
import { MemoryLabels } from '../recall/precedents.js';

export const WEIGH_PROMPT = readPrompt('weigh');

const Because = z.enum(['wrong', 'done']);
const Refutation = z.object({ finding: z.string(), reason: z.string(), because: Because });
const Labels = z.array(z.string());
const SCHEMA = jsonSchemaOf(
  z.object({ refuted: z.array(Refutation), same: z.array(Labels), ranking: Labels }),
);

const Answer = z.object({
  refuted: z.array(Refutation.extend({ because: Because.catch('wrong') })),
  same: z.array(Labels).catch([]),
  ranking: Labels.catch([]),
});
export type Answer = z.infer<typeof Answer>;

/** Asks which conventions hold, given the whole change, and which findings repeat each other. They are labelled F1, F2 and so on. */
export function weighQuestion(
  { change, files }: ReviewContext,
  findings: readonly Candidate[],
  cited: readonly Memory[],
  maxTokens: number,
): Question<Answer> {
  const shown = wholeChange(files, findings, maxTokens);
  const paths = shown.map(({ file }) => file.path);
  const labels = new MemoryLabels();
  const text = [
    citedSection(cited, labels),
    section('Files of this change that there is no room to show', otherFiles(change, paths)),
    section('The change', shown.flatMap(showPassage)),
    findingsSection('The findings', findings, labels),
  ];
  return { system: WEIGH_PROMPT, text: text.filter(Boolean).join('\n\n'), schema: SCHEMA, answer: Answer };
}

/** As many of the hunks as fit: first those that hold a finding, and then the smallest. */
function wholeChange(
  files: readonly ReviewFile[],
  findings: readonly Candidate[],
  maxTokens: number,
): Passage[] {
  const holdsOne = ({ file, rows }: Passage): boolean =>
    findings.some(
      ({ path, side, line }) => path === file.path && linesOn(side, rows).some((row) => row.line === line),
    );
  const order = (passage: Passage): number => (holdsOne(passage) ? 0 : passage.tokens);
  let room = maxTokens;
  return files
    .flatMap((file) => passagesOf(hunksOf(file), maxTokens / 4))
    .sort((a, b) => order(a) - order(b))
    .filter(({ tokens }) => {
      if (tokens > room) return false;
      room -= tokens;
      return true;
    });
}

function hunksOf(file: ReviewFile): ReviewFile {
  const rows = file.hunks.flatMap(({ lines }) => lines);
  return { ...file, rows, whole: file.whole && rows.length === file.rows.length, blame: [] };
}
