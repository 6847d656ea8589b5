import { digest, CachedFinding, type CacheEntry, type KeptEntry, type Lookup } from '@precedent/contracts';
import { rowKey } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import type { BundleResult } from '../passes/task.js';
import { anchorIn } from './anchors.js';
import { movedLookup, type EntryValidator } from './entry-validator.js';
import { layoutOf, type KeyedEdit, type UnitGroup } from './keys.js';
import { longEditOf } from './near/long-edit.js';

/** A group that a model has just read. With `earlier`, it read only what differs from that entry's edit. */
export interface ReviewedGroup {
  readonly group: UnitGroup;
  readonly results: readonly BundleResult[];
  readonly earlier?: CacheEntry;
}

/** The results whose prompts showed some of the group's changed lines. */
export function reviewedGroups(
  groups: readonly UnitGroup[],
  results: readonly BundleResult[],
): ReviewedGroup[] {
  const passages = results.flatMap((result) =>
    result.bundle.map(({ file, rows }) => ({ result, path: file.path, keys: new Set(rows.map(rowKey)) })),
  );
  const byPath = Map.groupBy(passages, ({ path }) => path);
  return groups.map((group) => {
    const changed = group.units.flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind !== 'context').map(rowKey),
    );
    const showing = (byPath.get(group.file.path) ?? []).filter(({ keys }) =>
      changed.some((key) => keys.has(key)),
    );
    return { group, results: [...new Set(showing.map(({ result }) => result))] };
  });
}

/** Makes an entry for each edit. A finding that lies in no edit goes into every entry that may have led to it. */
export function entriesOf(
  reviewed: readonly ReviewedGroup[],
  reviewId: string,
  validator: EntryValidator,
): KeptEntry[] {
  const findings = new Map<KeyedEdit, CachedFinding[]>();
  const questions = new Map<UnitGroup, string[]>();
  const give = (edit: KeyedEdit, candidate: Candidate, place: CachedFinding['place']): void => {
    findings.set(edit, [...(findings.get(edit) ?? []), CachedFinding.parse({ ...candidate, place })]);
  };
  const pairs = reviewed.flatMap(({ group, results }) => results.map((result) => ({ group, result })));

  for (const [result, own] of Map.groupBy(pairs, (pair) => pair.result)) {
    const groups = own.map(({ group }) => group);
    for (const candidate of result.candidates) {
      const { path, codeHash } = candidate;
      const inFile = groups.filter(({ file }) => file.path === path);
      const [home] = inFile.flatMap(({ edits }) =>
        edits.flatMap((edit) => {
          const anchor = anchorIn(edit, candidate);
          return anchor ? { edit, anchor } : [];
        }),
      );
      if (home) give(home.edit, candidate, home.anchor);
      else if (inFile.length > 0) for (const edit of editsOf(inFile)) give(edit, candidate, { codeHash });
      else for (const edit of editsOf(groups)) give(edit, candidate, { path, codeHash });
    }
    for (const question of result.questions) {
      for (const group of groupsAskedAbout(question, groups))
        questions.set(group, [...(questions.get(group) ?? []), question]);
    }
  }

  return reviewed.flatMap(({ group, results, earlier }) => {
    if (results.length === 0) return [];
    const { path } = group.file;
    const dependencies = validator.dependenciesOf(
      group,
      results.flatMap(({ memories }) => memories),
    );
    const inherited = earlier?.lookups.map((lookup) => movedLookup(lookup, earlier.path, path)) ?? [];
    const shared = {
      ...dependencies,
      reviewId,
      path,
      questions: questions.get(group) ?? [],
      lookups: distinct([...inherited, ...results.flatMap(({ lookups }) => lookups)]),
      // A near match is shown no description, so it depends on the one that the earlier review was shown.
      described: earlier?.described ?? dependencies.described,
      reliedOn: { ...earlier?.reliedOn, ...dependencies.reliedOn },
    };
    return group.edits.flatMap((edit) => {
      const entry = { ...shared, layout: layoutOf(edit), findings: findings.get(edit) ?? [] };
      // Only an edit that was reviewed in full can be matched later, so small changes cannot add up unseen.
      const longEdit = earlier ? undefined : longEditOf(group.file, edit);
      return validator.mayKeep(entry, group, edit) ? { key: edit.key, entry, longEdit } : [];
    });
  });
}

/** One entry for each key. A model that reads an edit twice often reports it once, so the entry with the most findings wins. */
export function onePerKey(kept: readonly KeptEntry[]): KeptEntry[] {
  const said = ({ entry }: KeptEntry): number =>
    entry.findings.filter(({ place }) => 'first' in place).length;
  const ranked = kept.toSorted(
    (one, other) => said(one) - said(other) || one.entry.findings.length - other.entry.findings.length,
  );
  return [...new Map(ranked.map((one) => [one.key, one])).values()];
}

/** A question names no place, so it goes with the code whose names it has in backticks, or else with all of it. */
function groupsAskedAbout(question: string, groups: readonly UnitGroup[]): readonly UnitGroup[] {
  const quoted = [...question.matchAll(/`(\w+)/g)].map(([, name]) => name);
  const named = groups.filter(({ edits }) =>
    edits.some((edit) =>
      [...edit.old, ...edit.new].some(({ names }) => names.some((name) => quoted.includes(name))),
    ),
  );
  return named.length > 0 ? named : groups;
}

function editsOf(groups: readonly UnitGroup[]): KeyedEdit[] {
  return groups.flatMap(({ edits }) => edits);
}

function distinct(lookups: readonly Lookup[]): Lookup[] {
  return [...new Map(lookups.map((lookup) => [digest([lookup]), lookup])).values()];
}
