import {
  isForFinder,
  isOrganisationScope,
  ruleDigest,
  ruleTokens,
  type Lesson,
  type Rule,
} from '@precedent/contracts';
import { plainPath } from '../indexing/documents.js';
import { coverageOf, isFolderOrPattern } from '../recall/memory-paths.js';
import { isByHand, isFromRuleFile } from '../store/lesson-origin.js';
import { present } from '../store/present.js';
import { supportOf, weightOf } from './weight.js';

/** A lesson that may enter a rulebook, with all that can be worked out before the change is known. */
export interface Entry {
  readonly rule: Rule;
  /** Whether a file is its own, or is under its folder or pattern. */
  readonly covers: (file: string) => boolean;
  readonly tokens: number;
  readonly digest: string;
  readonly weight: number;
  /** A person chose this very lesson, which a model or an import did not merely bring. */
  readonly isByHand: boolean;
}

/** A scope's lessons as that scope itself has them. */
export function entriesOf(lessons: readonly Lesson[], scope: string, now: number): Entry[] {
  return lessons
    .filter((lesson) => lesson.status === 'active' && isForFinder(lesson) && !isFromRuleFile(lesson))
    .map((lesson) => {
      const path = plainPath(lesson);
      const rule: Rule = {
        ...present(scope, lesson),
        // It grows with every finding, and no review reads it.
        history: [],
        source: isOrganisationScope(scope) ? 'organisation' : 'lesson',
        appliesTo: isFolderOrPattern(path) ? [path] : [],
        why: whyOf(lesson),
      };
      return {
        rule,
        covers: coverageOf(path),
        tokens: ruleTokens(rule),
        digest: ruleDigest(rule),
        weight: weightOf(lesson, now),
        isByHand: isOrganisationScope(scope) || isByHand(lesson),
      };
    });
}

/** As another scope hears it. Its readers may have no access to the owner, so `why` names nobody. */
export function heardElsewhere(entry: Entry): Entry {
  const { rule } = entry;
  return rule.source === 'organisation'
    ? { ...entry, rule: { ...rule, why: `An operator set it for ${rule.scope}.` } }
    : { ...entry, rule: { ...rule, source: 'shared', why: `Shared by ${rule.scope}.` } };
}

function whyOf(lesson: Lesson): string {
  const { pullRequests, people, heeded } = supportOf(lesson);
  const approver = lesson.history.findLast(({ action }) => action === 'approved')?.by;
  const byWhom = people > 0 ? ` by ${count(people, 'person', 'people')}` : '';
  return [
    originOf(lesson),
    approver && `Approved by ${approver}.`,
    pullRequests > 0 && `Said in ${count(pullRequests, 'pull request', 'pull requests')}${byWhom}.`,
    heeded > 0 && `${count(heeded, 'finding was', 'findings were')} acted on.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function originOf({ wordedFrom, history, sourceId, by, createdAt }: Lesson): string {
  const day = createdAt.slice(0, 10);
  if (wordedFrom.length > 0) return `Learned from what the team wrote, first on ${day}.`;
  if (sourceId !== undefined) return `Imported as ${sourceId}.`;
  const writer = by ?? history.findLast(({ action }) => action === 'edited')?.by;
  return writer ? `Written by ${writer}.` : `Written on ${day}.`;
}

function count(number: number, one: string, many: string): string {
  return `${number} ${number === 1 ? one : many}`;
}
