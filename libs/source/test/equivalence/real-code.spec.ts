import * as fc from 'fast-check';
import { outline } from '../../src/index.js';
import { corpora, restyled, unformatted } from './corpus.js';
import { clustersOf, hits, keysOf } from './keys.js';
import { apply, mutationsOf } from './mutations.js';

const FOLDER = process.env.PRECEDENT_TEST_CORPUS;
const SEED = Number(process.env.PRECEDENT_TEST_SEED ?? 7);
const TRIES = 1000;
const CHANGES = FOLDER ? 500 : 100;
const PATIENCE_MS = FOLDER ? 3_600_000 : 240_000;

const dice = await fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 50_000 });
const pick = (items) => items[dice.pop() % items.length];
/** Every kind as often as any other, though constants far outnumber negations. */
const pickMutation = (all) => pick(pick([...Map.groupBy(all, ({ kind }) => kind).values()]));
const overlaps = (one, other) => one.start <= other.end && other.start <= one.end;
const report = (figures) => FOLDER && process.stderr.write(`${JSON.stringify(figures)}\n`);

/** Real files, each with one of its functions edited: the changes that the cache has seen. */
const changes = [];
beforeAll(async () => {
  const languages = corpora(FOLDER);
  while (changes.length < CHANGES) {
    const { path, source } = pick(languages[changes.length % languages.length]);
    const all = await mutationsOf(path, source);
    const functions = (await outline(path, source.split('\n')))
      .filter(({ kind }) => kind === 'function')
      .map((one) => ({
        ...one,
        mutations: all.filter(({ line }) => line >= one.startLine && line <= one.endLine),
      }));
    const edited = pick(functions.filter(({ mutations }) => mutations.length >= 4));
    const edit = edited && pick(edited.mutations.filter(({ kind }) => kind !== 'indentation'));
    const others = edit ? edited.mutations.filter((other) => !overlaps(other, edit)) : [];
    if (others.length === 0) continue;
    const seen = await clustersOf({ [path]: [source, apply(source, edit)] });
    changes.push({ path, source, functions, edited, edit, others, seen });
  }
}, PATIENCE_MS);

test(
  'one meaningful token more is never served from the cache',
  async () => {
    const [blind, tried] = [[], {}];
    for (let at = 0; at < TRIES; at++) {
      const { path, source, edit, others, seen } = changes[at % CHANGES];
      const mutation = pickMutation(others);
      tried[mutation.kind] = (tried[mutation.kind] ?? 0) + 1;
      const mutated = await clustersOf({ [path]: [source, apply(source, edit, mutation)] });
      if (hits(seen, mutated)) blind.push({ path, ...mutation });
    }
    report({ tried, blind: blind.length });

    expect(changes.filter(({ seen }) => keysOf(seen).length === 0)).toEqual([]);
    expect(blind).toEqual([]);
    expect(Object.keys(tried)).toEqual(
      expect.arrayContaining(['operator', 'constant', 'negation', 'argument order']),
    );
    expect('indentation' in tried).toBe(changes.some(({ path }) => path.endsWith('.py')));
  },
  PATIENCE_MS,
);

const ADDED = {
  py: (n) => [`# Note ${n}.\n\n\n`, `\n\ndef added_${n}():\n    return ${n}\n`],
  go: (n) => [`// Note ${n}.\n\n`, `\nfunc added${n}() int {\n\treturn ${n}\n}\n`],
  ts: (n) => [`// Note ${n}.\n\n`, `\nfunction added${n}() {\n  return ${n};\n}\n`],
};

function rebased({ path, source, edit }, ...onBase) {
  const [above, below] = (ADDED[path.split('.').at(-1)] ?? ADDED.ts)(dice.pop());
  const [shebang = ''] = /^#!.*\n/.exec(source) ?? [];
  const moved = (text) => shebang + above + text.slice(shebang.length) + below;
  return [moved(apply(source, ...onBase)), moved(apply(source, edit, ...onBase))];
}

/** An edit to a function that is no constructor or hook, does not name the edited one, and is not reached from it by name. */
function elsewhere({ source, functions, edited }) {
  const lines = source.split('\n');
  const textOf = ({ startLine, endLine }) => lines.slice(startLine - 1, endLine).join('\n');
  const names = (one, other) => textOf(one).includes(other.symbol.split('.').at(-1));
  const around = functions.filter(
    ({ startLine, endLine }) => startLine <= edited.startLine && endLine >= edited.endLine,
  );
  const implicit = functions.filter(({ symbol }) =>
    /(^|\.)(constructor|init|__\w+__|(before|after)\w*)$/.test(symbol),
  );
  const reached = new Set([...around, ...implicit]);
  for (const one of reached) for (const other of functions) if (names(one, other)) reached.add(other);
  const related = [...reached, ...functions.filter((other) => around.some((one) => names(other, one)))];
  const mutations = functions
    .flatMap((other) => other.mutations)
    .filter(
      ({ kind, line }) =>
        kind !== 'indentation' && !related.some((one) => line >= one.startLine && line <= one.endLine),
    );
  return mutations.length > 0 ? [pick(mutations)] : [];
}

/** The change as it was seen, and after a formatter has rewritten its file. */
async function formatted({ path, source, edit }) {
  const [before, after] = [source, apply(source, edit)].map((text) => unformatted({ path, source: text }));
  const later = [before, await restyled({ path, source: apply(source, edit) })];
  return { earlier: [before, after], later };
}

test.each([
  ['a rebase that moves its lines', 0.97, (change) => ({ later: rebased(change) })],
  // Most that miss are right to: `elsewhere` does not know that a function sets a field which the edited one reads.
  [
    'a rebase that also edits an unrelated function',
    0.88,
    (change) => ({ later: rebased(change, ...elsewhere(change)) }),
  ],
  ['a formatter', 0.95, formatted],
])(
  'a change still hits after %s',
  async (name, least, alter) => {
    const missed = [];
    for (const change of changes) {
      const { earlier, later } = await alter(change);
      const seen = earlier ? await clustersOf({ [change.path]: earlier }) : change.seen;
      if (!hits(seen, await clustersOf({ [change.path]: later })))
        missed.push(`${change.path}:${change.edit.line}`);
    }
    report({ name, hit: CHANGES - missed.length, of: CHANGES, missed });

    expect((CHANGES - missed.length) / CHANGES >= least ? [] : missed).toEqual([]);
  },
  PATIENCE_MS,
);
