import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changedLinesIn, draft, finds, reviewer, type ModelCall, type Script } from '@precedent/testing';

export const NO_TIMEOUT = 'The request has no timeout';
export const ONE_SHORT = 'The last item is left out of the total';

/** Each call costs $0.021. */
export const TOKENS = { input: 10_000, output: 100 };

export const isJudging = (call: ModelCall) => call.system.includes('"matches"');

function claimsIn(prompt: string, name: string) {
  const fences = prompt.matchAll(new RegExp(`^<data-\\w+ ${name}="(\\w+)".*>\\n(.*)`, 'gm'));
  return [...fences].map(([, label, title]) => ({ label, title }));
}

const review = reviewer(({ system, prompt }) =>
  finds(
    ...changedLinesIn(prompt).flatMap((line) => {
      if (line.quote.includes('length - 1')) return draft({ ...line, title: ONE_SHORT });
      if (line.quote.includes('console.log')) {
        return draft({
          ...line,
          title: 'The address is logged',
          impact: 'It may hold a token.',
          fix: 'Drop it.',
        });
      }
      if (!line.quote.includes('fetch(') || !(system + prompt).includes('needs a timeout')) return [];
      const words = { title: NO_TIMEOUT, impact: 'It can hang forever.', fix: 'Pass a signal.' };
      return draft({ ...line, ...words, convention: true, citations: ['M1'] });
    }),
  ),
);

/** Objects to a bare `fetch` only when a memory tells it to. As a judge, it matches equal first lines. */
export const reviewsAndJudges: Script = async (call) => ({
  ...(await answer(call)),
  tokens: TOKENS,
});

const answer: Script = (call) => {
  if (!isJudging(call)) return review(call);
  const issues = claimsIn(call.prompt, 'issue');
  const matches = claimsIn(call.prompt, 'finding').map(({ label, title }) => ({
    finding: label,
    reason: 'By their titles.',
    issues: issues.filter((issue) => issue.title === title).map((issue) => issue.label),
  }));
  return { answer: { matches } };
};

export function writeRows(dir: string, rows: object[], name = 'bench.jsonl') {
  writeFileSync(join(dir, name), rows.map((row) => JSON.stringify(row)).join('\n'));
  return join(dir, name);
}

export function edit(file: string, change: (text: string) => string) {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}
