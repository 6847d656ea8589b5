import {
  asPassages,
  citationOf,
  type Finding,
  type Memory,
  type Review,
  type Rulebook,
  type Withheld,
} from '@precedent/contracts';
import type { Recalled } from './precedents.js';

const MAX_WITHOUT_MODEL = 6;

type Precedent = Review['precedents'][number];
type Worded = Pick<Finding, 'path' | 'title' | 'impact' | 'fix' | 'suggestion'>;

/** The memories that a review had, whether it was given them or asked for them. */
interface Consulted {
  readonly rulebook: Rulebook;
  readonly recalled: Recalled;
  readonly notes: { readonly recalled: readonly Memory[] };
}

interface Reported {
  readonly raised: readonly Pick<Finding, 'path' | 'citations'>[];
  readonly withheld: readonly Pick<Withheld, 'path' | 'memoryId'>[];
}

/** All that the model wrote, withheld findings too. */
interface Written {
  readonly candidates: readonly Worded[];
  readonly questions: readonly string[];
}

/** The memories that bear on a change, each with the files that it bears on. Often there are none. */
export function listPrecedents(
  { rulebook, recalled, notes }: Consulted,
  { raised, withheld }: Reported,
  /** Undefined when there was no model. */
  written: Written | undefined,
): Precedent[] {
  const had = [
    ...[...recalled.byPath.values()].flat(),
    ...recalled.patterns,
    ...notes.recalled,
    ...rulebook.rules,
  ];
  const known = new Map(had.map((one) => [one.id, one]));
  const used = [
    ...raised.flatMap(({ path, citations }) => citations.map(({ memoryId }) => ({ memoryId, path }))),
    ...withheld,
  ].flatMap(({ memoryId = '', path }) => {
    const memory = known.get(memoryId);
    return memory ? precedentOf(memory, [path]) : [];
  });
  const all = [...used, ...(written ? repeatedIn(written, [...known.values()]) : closeMatches(recalled))];
  return [...Map.groupBy(all, ({ memoryId }) => memoryId).values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({ ...first, paths: [...new Set(same.flatMap(({ paths }) => paths))] })),
  );
}

/** Those that the model repeats word for word. Forgetting one of them finds the uncited repeat by this list. */
function repeatedIn({ candidates, questions }: Written, memories: readonly Memory[]): Precedent[] {
  const texts = [
    ...candidates.map(({ path, title, impact, fix, suggestion }) => ({
      paths: [path],
      text: [title, impact, fix, suggestion].join('\n'),
    })),
    ...questions.map((text) => ({ paths: [], text })),
  ];
  return memories.flatMap((memory) => {
    const passages = passagesOf(memory);
    return texts
      .filter(({ text }) => passages.some((passage) => text.includes(passage)))
      .map(({ paths }) => precedentOf(memory, paths));
  });
}

/** A thread's comments are passages too. Each comment, and a verdict's title, is shown after a label and a colon. */
function passagesOf({ title, text, reason }: Memory): string[] {
  const parts = [title, text, reason ?? '', ...text.split('\n\n')];
  return asPassages(parts.flatMap((part) => [part, part.replace(/^.*?: /, '')]));
}

/** With no model to weigh them, only close matches, and what was recalled about that very file. */
function closeMatches({ byPath }: Recalled): Precedent[] {
  const hits = [...byPath]
    .flatMap(([path, memories]) => memories.map((memory) => ({ memory, path })))
    .filter(({ memory, path }) => memory.isClose === true || memory.path === path)
    .sort((a, b) => b.memory.score - a.memory.score);
  // A lesson stands in for the threads that it rests on.
  const sources = new Set(hits.flatMap(({ memory }) => memory.evidence.map(({ memoryId }) => memoryId)));
  const best = [...new Set(hits.map(({ memory }) => memory.id)).difference(sources)].slice(
    0,
    MAX_WITHOUT_MODEL,
  );
  return hits
    .filter(({ memory }) => best.includes(memory.id))
    .map(({ memory, path }) => precedentOf(memory, [path]));
}

function precedentOf(memory: Memory, paths: string[]): Precedent {
  return { ...citationOf(memory), kind: memory.kind, paths };
}
