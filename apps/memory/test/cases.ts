import { readFileSync } from 'node:fs';
import { AddMemory, DeleteMemory } from '@precedent/contracts';
import { scope, type startMemory } from './harness.js';

/** Model-labelled. A row is a rejection, a later finding that it should withhold, and one that it must not. */
function casesIn(name: string) {
  const text = readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const factsOf = (id: string, finding) => ({
  id,
  category: 'correctness',
  source: 'model',
  codeHash: finding.path,
  around: { above: '', below: '' },
  citedMemoryIds: [],
  ...finding,
});

/** Screens each finding with its own rejection alone in force. Gives the titles by what became of them. */
export async function screenCases(memory: Awaited<ReturnType<typeof startMemory>>, name: string) {
  const outcomes = {
    withheld: { withheld: [], doubtful: [], shown: [] },
    shown: { withheld: [], doubtful: [], shown: [] },
  };
  for (const [at, row] of casesIn(name).entries()) {
    for (const label of ['withheld', 'shown']) {
      const reason = row[label].reason ?? row.reason;
      const { id } = row.rejected.text
        ? (await memory.bus.request(AddMemory, { scope, kind: 'rejection', ...row.rejected, reason })).memory
        : (await memory.reject(factsOf(`${name}-${at}-${label}`, row.rejected), reason)).rejection;
      const { withheld, doubtful } = await memory.screen(factsOf('later', row[label]));
      const outcome = withheld.length > 0 ? 'withheld' : doubtful.length > 0 ? 'doubtful' : 'shown';
      outcomes[label][outcome].push(row[label].title);
      await memory.bus.request(DeleteMemory, { scope, id });
    }
  }
  return outcomes;
}
