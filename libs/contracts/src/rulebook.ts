import { z } from 'zod';
import { digest } from './digest.js';
import { Memory, Notices } from './memory/memory.js';

/** How much of a prompt the rules may take. Past that, search picks among the lessons. */
export const RULEBOOK_TOKENS = 12_000;

/** A file of the base commit, or a lesson: the repository's own, its organisation's, or one that another shares. */
export const RuleSource = z.enum(['file', 'lesson', 'organisation', 'shared']);
export type RuleSource = z.infer<typeof RuleSource>;

/** A lesson, or a part of a rule file. The latter is stored nowhere, and its `document` names the file. */
export const Rule = Memory.extend({
  source: RuleSource,
  /** The path patterns that it is confined to. Empty when it holds everywhere. */
  appliesTo: z.array(z.string()),
  /** Where it starts in its `document`. */
  line: z.int().optional(),
  /** Why it is in force, for a person to read. */
  why: z.string(),
});
export type Rule = z.infer<typeof Rule>;

export const Rulebook = z.object({
  /** In an order that does not depend on the change, so that a prompt's prefix can be cached. */
  rules: z.array(Rule),
  /** How many more apply, and did not fit. */
  omitted: z.int(),
  /** If some did not: a digest of all the rules that these were picked from. */
  pickedFrom: z.string().optional(),
  notices: Notices,
  /** Where the base commit's files are on the web, less the path. */
  filesUrl: z.string().optional(),
});
export type Rulebook = z.infer<typeof Rulebook>;

export const NO_RULES: Rulebook = { rules: [], omitted: 0, notices: [] };

/** Changes with what a rule says. Its link is left out, since that of a rule file names the base commit. */
export function ruleDigest({ id, kind, title, text, reason, path, appliesTo }: Rule): string {
  return digest([id, kind, title, text, reason, path, appliesTo], 12);
}

/** About what a rule takes in a prompt, with its label. */
export function ruleTokens({ title, text, reason = '' }: Pick<Rule, 'title' | 'text' | 'reason'>): number {
  return 20 + Math.ceil(new TextEncoder().encode(title + text + reason).length / 4);
}
