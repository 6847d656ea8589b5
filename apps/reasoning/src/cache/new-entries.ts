import { digest, CachedFinding, type CacheEntry, type KeptEntry, type Lookup } from '@precedent/contracts';
import { rowKey } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import type { BundleResult } from '../passes/find.js';
import { anchorIn } from './anchors.js';
import { moved, type Grounds } from './entry-validator.js';
import { likenessOf } from './near/likeness.js';
import { layoutOf, type KeyedEdit, type Part } from './keys.js';

/** A part that a model has just read. With `earlier`, it read only what differs from that entry's edit. */
export interface Read {
  readonly part: Part;
  readonly results: readonly BundleResult[];
  readonly earlier?: CacheEntry;
}

/** The results whose prompts showed some of the part's changed lines. */
export function readingsOf(parts: readonly Part[], results: readonly BundleResult[]): Read[] {
  const passages = results.flatMap((result) =>
    result.bundle.map(({ file, rows }) => ({ result, path: file.path, keys: new Set(rows.map(rowKey)) })),
  );
  const byPath = Map.groupBy(passages, ({ path }) => path);
  return parts.map((part) => {
    const changed = part.units.flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind !== 'context').map(rowKey),
    );
    const showing = (byPath.get(part.file.path) ?? []).filter(({ keys }) =>
      changed.some((key) => keys.has(key)),
    );
    return { part, results: [...new Set(showing.map(({ result }) => result))] };
  });
}

/** Shares out what the model said among the edits that it read. What no one edit holds goes to all that may have led to it. */
export function entriesOf(reads: readonly Read[], reviewId: string, grounds: Grounds): KeptEntry[] {
  const findings = new Map<KeyedEdit, CachedFinding[]>();
  const questions = new Map<Part, string[]>();
  const give = (edit: KeyedEdit, candidate: Candidate, place: CachedFinding['place']): void => {
    findings.set(edit, [...(findings.get(edit) ?? []), CachedFinding.parse({ ...candidate, place })]);
  };
  const pairs = reads.flatMap(({ part, results }) => results.map((result) => ({ part, result })));

  for (const [result, group] of Map.groupBy(pairs, (pair) => pair.result)) {
    const parts = group.map(({ part }) => part);
    for (const candidate of result.candidates) {
      const { path, codeHash } = candidate;
      const inFile = parts.filter(({ file }) => file.path === path);
      const [home] = inFile.flatMap(({ edits }) =>
        edits.flatMap((edit) => {
          const anchor = anchorIn(edit, candidate);
          return anchor ? { edit, anchor } : [];
        }),
      );
      if (home) give(home.edit, candidate, home.anchor);
      else if (inFile.length > 0) for (const edit of editsOf(inFile)) give(edit, candidate, { codeHash });
      else for (const edit of editsOf(parts)) give(edit, candidate, { path, codeHash });
    }
    for (const question of result.questions) {
      for (const part of askedOf(question, parts))
        questions.set(part, [...(questions.get(part) ?? []), question]);
    }
  }

  return reads.flatMap(({ part, results, earlier }) => {
    if (results.length === 0) return [];
    const { path } = part.file;
    const basis = grounds.basisOf(
      part,
      results.flatMap(({ memories }) => memories),
    );
    const inherited = earlier?.lookups.map((lookup) => moved(lookup, earlier.path, path)) ?? [];
    const shared = {
      ...basis,
      reviewId,
      path,
      questions: questions.get(part) ?? [],
      lookups: distinct([...inherited, ...results.flatMap(({ lookups }) => lookups)]),
      // A near match is shown no description, and takes over the silence of the reading that was.
      described: earlier?.described ?? basis.described,
      reliedOn: { ...earlier?.reliedOn, ...basis.reliedOn },
    };
    return part.edits.flatMap((edit) => {
      const entry = { ...shared, layout: layoutOf(edit), findings: findings.get(edit) ?? [] };
      // A near match is always against a full reading, so that small steps cannot add up unseen.
      const likeness = earlier ? undefined : likenessOf(part.file, edit);
      return grounds.isFitToKeep(entry, part, edit) ? { key: edit.key, entry, likeness } : [];
    });
  });
}

/** One entry for each key. A model that reads an edit twice often reports it once, and its silence must not win. */
export function fullestOf(kept: readonly KeptEntry[]): KeptEntry[] {
  const said = ({ entry }: KeptEntry): number =>
    entry.findings.filter(({ place }) => 'first' in place).length;
  const ranked = kept.toSorted(
    (one, other) => said(one) - said(other) || one.entry.findings.length - other.entry.findings.length,
  );
  return [...new Map(ranked.map((one) => [one.key, one])).values()];
}

/** A question names no place, so it goes with the code whose names it has in backticks, or else with all of it. */
function askedOf(question: string, parts: readonly Part[]): readonly Part[] {
  const quoted = [...question.matchAll(/`(\w+)/g)].map(([, name]) => name);
  const named = parts.filter(({ edits }) =>
    edits.some((edit) =>
      [...edit.old, ...edit.new].some(({ names }) => names.some((name) => quoted.includes(name))),
    ),
  );
  return named.length > 0 ? named : parts;
}

function editsOf(parts: readonly Part[]): KeyedEdit[] {
  return parts.flatMap(({ edits }) => edits);
}

function distinct(lookups: readonly Lookup[]): Lookup[] {
  return [...new Map(lookups.map((lookup) => [digest([lookup]), lookup])).values()];
}
