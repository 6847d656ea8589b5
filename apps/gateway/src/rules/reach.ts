import type { RuleFile, RuleGroup } from '@precedent/contracts';
import { itemsOf } from './front-matter.js';

/** Where a rule file holds. */
export interface Reach {
  /** Empty when it holds everywhere. */
  readonly appliesTo: string[];
  readonly group: RuleGroup;
  readonly why: string;
}

const EVERYTHING = /^(\*\*?|\*\*\/\*)$/;

/** Where a file holds by its place and its front matter, or why it holds nowhere. */
export function reachOf({ format, folder }: RuleFile, fields: ReadonlyMap<string, string>): Reach | string {
  const inFolder = (group: RuleGroup): Reach => reachWithin(folder, [], group);
  const listed = (...names: string[]): string[] => names.flatMap((name) => itemsOf(fields.get(name)));
  if (format === 'guide') return inFolder('guide');
  if (format === 'claude') return reachWithin(folder, listed('paths', 'globs'), 'agents');
  if (format !== 'cursor' && format !== 'copilot') return inFolder('agents');

  if (listed('excludeagent').some((agent) => agent.includes('code-review')))
    return 'its excludeAgent names code-review';
  if (listed('alwaysapply')[0]?.toLowerCase() === 'true') return inFolder('agents');
  const globs = listed(format === 'cursor' ? 'globs' : 'applyto');
  if (globs.length > 0) return reachWithin(folder, globs, 'agents');
  // An agent reads such a file when its description fits the work, so it gets only the room that is left.
  if (listed('description').length > 0) return inFolder('guide');
  // Cursor writes front matter for a rule that is meant to be named, so this one was written by hand.
  if (format === 'cursor' && fields.size === 0) return inFolder('guide');
  const missing = format === 'cursor' ? 'globs, alwaysApply' : 'applyTo';
  return `it has no ${missing} or description, so it holds only when somebody names it`;
}

/** `patterns` are relative to the folder. With none, the reach is the whole folder. */
export function reachWithin(folder: string, patterns: readonly string[], group: RuleGroup): Reach {
  // A folder such as app/[id]/ must not be read as a glob.
  const root = folder.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
  const isWhole =
    patterns.some((one) => EVERYTHING.test(one)) && !patterns.some((one) => one.startsWith('!'));
  if (patterns.length === 0 || isWhole) {
    return folder
      ? { appliesTo: [`${root}**`], group, why: `It is for the files in ${folder}.` }
      : { appliesTo: [], group, why: 'It is for the whole repository.' };
  }
  const rooted = (pattern: string): string => {
    if (pattern.startsWith('!')) return `!${rooted(pattern.slice(1))}`;
    if (!folder) return pattern;
    // People write a nested rule's globs from the repository's root too.
    if (pattern.startsWith(folder)) return root + pattern.slice(folder.length);
    return /\/./.test(pattern) ? root + pattern.replace(/^\.?\//, '') : `${root}**/${pattern}`;
  };
  const onlyExcepts = patterns.every((pattern) => pattern.startsWith('!'));
  const appliesTo = [...(onlyExcepts ? [`${root}**`] : []), ...patterns.map(rooted)];
  return { appliesTo, group, why: `It is for ${appliesTo.join(', ')}.` };
}
