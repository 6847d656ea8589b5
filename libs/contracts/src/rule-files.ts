import { z } from 'zod';
import { hasProseExtension, Notices, type Memory } from './memory/memory.js';
import { Rule, Rulebook } from './rulebook.js';

export const COMMITTED_MEMORY_PATH = '.precedent/memory.jsonl';

/**
 * What a rule was written as, which decides its share of the budget: an instruction in `.precedent.yml`, a file for
 * coding agents and reviewers, a lesson of the committed memory, or a guide that is about much else too.
 */
export const RuleGroup = z.enum(['instruction', 'agents', 'memory', 'guide']);
export type RuleGroup = z.infer<typeof RuleGroup>;

export const FileRule = Rule.extend({ document: z.string(), group: RuleGroup });
export type FileRule = z.infer<typeof FileRule>;

export const LeftOut = z.object({ document: z.string(), line: z.int().optional(), reason: z.string() });
export type LeftOut = z.infer<typeof LeftOut>;

/** What a commit's files say of some paths, already redacted. */
export const RuleFiles = z.object({
  rules: z.array(FileRule),
  /** The files that might have applied, and do not. */
  leftOut: z.array(LeftOut),
  notices: Notices,
  filesUrl: Rulebook.shape.filesUrl,
  /** The blob id of the committed memory, of which these hold the lessons alone. Set when they are sent to a server. */
  memoryVersion: z.string().optional(),
});
export type RuleFiles = z.infer<typeof RuleFiles>;

export const NO_RULE_FILES: RuleFiles = { rules: [], leftOut: [], notices: [] };

/** Starts the id of a rule that is read from a file, and so names no stored memory. */
export const FILE_RULE_PREFIX = 'f-';

/** In each pattern, the first group is the folder that the file is for. */
const FORMATS = [
  ['config', /^(.*\/)?\.precedent\.yml$/],
  ['claude', /^(.*?\/)??\.claude\/rules\/.+\.md$/],
  ['cursor', /^(.*?\/)??\.cursor\/rules\/.+\.mdc?$/],
  ['copilot', /^(.*?\/)??\.github\/instructions\/.+\.instructions\.md$/],
  ['agents', /^(.*\/)?(?:\.claude\/CLAUDE\.md|\.github\/(?:copilot-instructions|AGENTS|CLAUDE|REVIEW)\.md)$/],
  // In lower case, these are as likely to be pages of a manual.
  ['agents', /^(.*\/)?(?:(?:AGENTS|Agents|CLAUDE|Claude|REVIEW)\.(?:md|MD)|\.cursorrules)$/],
  ['agents', /^()(?:agents|claude)\.md$/],
] as const;

const GUIDE_NAME = String.raw`contributing|hacking|(?:[\w-]+[-_])?(?:style[-_]?guide|conventions|guidelines|cod(?:e|ing)[-_]?(?:standards?|style))|style`;
const PROSE = String.raw`\.(?:md|mdx|markdown|rst|adoc|txt)`;
const GUIDE = new RegExp(
  String.raw`(?:^|/)(?:(?:${GUIDE_NAME})${PROSE}|contributing|hacking|(?:contributing|style[-_]?guides?)/[^/]+${PROSE})$`,
  'i',
);
/** A guide in one of these folders is for the code around that folder. */
const FOR_READERS = /^(.*?\/)??(?:\.[\w-]+|docs?|documentation|handbook|contributing|style[-_]?guides?)\//i;

export interface RuleFile {
  readonly format: (typeof FORMATS)[number][0] | 'guide';
  /** With its slash, or empty for the whole repository. */
  readonly folder: string;
}

/** What a file is by its name, if a review reads it for rules. */
export function ruleFileAt(path: string): RuleFile | undefined {
  for (const [format, name] of FORMATS) {
    const match = name.exec(path);
    if (match) return { format, folder: match[1] ?? '' };
  }
  if (!GUIDE.test(path)) return undefined;
  const among = FOR_READERS.exec(path);
  return { format: 'guide', folder: among ? (among[1] ?? '') : path.replace(/[^/]*$/, '') };
}

/**
 * Whether a stored memory only repeats what a rule file once said: it is a section of one, or a lesson that rests on
 * such sections alone. A review reads those files from its own base commit, and must not hear their old text.
 * `included` are files that are rule files only because another includes them. Code among them is only an example.
 */
export function repeatsRuleFile(
  { document, evidence = [] }: Partial<Pick<Memory, 'document' | 'evidence'>>,
  included: readonly string[] = [],
): boolean {
  const isRuleFile = (path = ''): boolean =>
    (included.includes(path) && hasProseExtension(path)) || ruleFileAt(path) !== undefined;
  if (document !== undefined) return isRuleFile(document);
  // An accepted finding bears a lesson out, and is not where it came from.
  const sources = evidence.filter(({ findingId }) => findingId === undefined);
  return (
    sources.length > 0 &&
    sources.every(({ memoryId, pr, url, path }) => memoryId && !pr && !url && isRuleFile(path))
  );
}
