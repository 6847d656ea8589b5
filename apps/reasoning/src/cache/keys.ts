import { digest, ruleDigest, type CacheEntry } from '@precedent/contracts';
import { ancestorsOf, tokenLines, wordsIn, type PlacedEdit, type Unit } from '@precedent/source';
import type { ReviewFile } from '../change/source-file.js';
import { holdsIn } from '../grounding/ground.js';
import type { PassContext } from '../passes/passes.js';
import { findSchema, REFUTE_SCHEMA } from '../prompts/answers.js';
import { instructionsFor } from '../prompts/briefing.js';
import { FINDINGS_PROMPT, REFUTE_PROMPT } from '../prompts/system-prompts.js';
import { memoryDigest, patternsFor } from '../recall/precedents.js';
import { pathTraits } from './path-traits.js';

/** Raise it when a briefing, a tool or grounding changes what a model would say of the same code. */
const METHOD = 4;
const SCHEMAS = [findSchema(true, true), REFUTE_SCHEMA];

export interface KeyedEdit extends PlacedEdit {
  readonly key: string;
  /** All of the key but the edit's own code. A near match shares it. */
  readonly setting: string;
}

/** Units that are read or reused together, with the edits that they make. The cache holds an entry for each edit. */
export interface UnitGroup {
  readonly file: ReviewFile;
  readonly units: readonly Unit[];
  readonly edits: readonly KeyedEdit[];
}

/** Gives each edit its cache key. A source file's path is left out, so a renamed file or a copied edit still hits. */
export function unitGroupsOf({
  change,
  fingerprinted,
  depth,
  session,
  memory,
  reader,
  rulebook,
  recalled,
  graph,
  pass,
}: PassContext): UnitGroup[] {
  const { provider, id, effort, baseUrl } = session.settings;
  // Two servers may give one name to different models, so the address counts, but not the credentials in it.
  const { origin, pathname } = new URL(baseUrl);
  const model = [provider, origin + pathname.replace(/\/+$/, ''), id, effort];
  const { budget, ...config } = change.config;
  // What was written for an author who asked for reminders must reach nobody else, nor them once they opt out.
  const reminders = patternsFor(recalled).map(memoryDigest);
  const audience = reminders.length > 0 ? [change.author, reminders] : [];
  const prompts = digest([METHOD, FINDINGS_PROMPT, pass.job, REFUTE_PROMPT, pass.revisePrompt, ...SCHEMAS]);
  const terms = digest([audience, prompts, model, depth, memory !== undefined, reader.hasRepository, config]);
  const callSites = Map.groupBy(graph.callSites, ({ of }) => of);
  const hints = Map.groupBy(graph.hints, ({ path }) => path);
  const raised = Map.groupBy(graph.candidates, ({ path }) => path);

  return [...Map.groupBy(fingerprinted, ({ file }) => file)].flatMap(([file, own]) => {
    const { path, whole } = file;
    const place = digest([
      terms,
      pathTraits(path),
      [whole, file.change === 'deleted'],
      instructionsFor(change, [path]),
      // Over the budget, each push picks a few other rules. Those that bear on this edit were picked the first time too.
      rulebook.pickedFrom ?? rulebook.rules.filter((rule) => holdsIn(rule, path)).map(ruleDigest),
      hints.get(path)?.map(({ text }) => text),
    ]);
    const sites = (callSites.get(path) ?? []).map(({ text }) => ({
      words: wordsIn(text),
      code: text.replace(/\s+/g, ''),
    }));

    const keyed = (edit: PlacedEdit): KeyedEdit => {
      const names = new Set(
        [...edit.old, ...edit.new]
          .flatMap((piece) => [piece, ...ancestorsOf(piece)])
          .flatMap(({ declares }) => declares),
      );
      const callers = sites
        .filter(({ words }) => words.some((word) => names.has(word)))
        .map(({ code }) => code);
      // The model is told not to repeat these, so its silence on them holds only while they are raised.
      const detected = (raised.get(path) ?? []).filter(({ side, line }) => edit.lines[side].has(line));
      const setting = digest([place, edit.context, callers.sort(), detected.map(({ title }) => title)]);
      return { ...edit, setting, key: digest([setting, edit.fingerprint]) };
    };
    return own.map(({ units, edits }) => ({ file, units, edits: edits.map(keyed) }));
  });
}

export function isLayoutOnly({ edits }: UnitGroup): boolean {
  return edits.every((edit) => edit.isLayoutOnly);
}

/** Where an edit starts at head, and how its tokens fall on lines from there. */
export function layoutOf(edit: PlacedEdit): CacheEntry['layout'] {
  const line = edit.new[0]?.line ?? edit.old[0]?.line ?? 0;
  return { line, digest: digest([tokenLines(edit.new).map((token) => token.line - line)], 12) };
}
