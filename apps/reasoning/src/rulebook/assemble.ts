import type { Bus } from '@precedent/bus';
import {
  GetLessons,
  inBatches,
  messageOf,
  NO_RULES,
  RULEBOOK_TOKENS,
  RuleGroup,
  type FileRule,
  type InputOf,
  type LeftOut,
  type Rule,
  type Rulebook,
  type RuleFiles,
} from '@precedent/contracts';
import { counted } from '../notes/coverage.js';
import { fitting, roomForLessons, tokensOf } from './budget.js';

export interface AssembledRulebook extends Rulebook {
  readonly tokens: number;
  /** The rule files, and the parts of them, that are not in it. */
  readonly leftOut: LeftOut[];
}

type Wanted = Omit<InputOf<typeof GetLessons>, 'budgetTokens'>;

/** Joins the rules of a commit's files with the stored lessons, within the budget. Without memory, the files hold. */
export async function assembleRulebook(
  bus: Bus,
  files: RuleFiles,
  wanted: Wanted,
): Promise<AssembledRulebook> {
  const [paths = []] = inBatches(wanted.paths);
  const lessons = await bus
    .request(GetLessons, { ...wanted, paths, budgetTokens: roomForLessons(files.rules) })
    .catch((error: unknown) => ({
      ...NO_RULES,
      notices: [`The team's lessons were not read, so only its rule files hold: ${messageOf(error)}`],
    }));
  return joinRules(files, lessons);
}

export function joinRules(files: RuleFiles, lessons: Rulebook): AssembledRulebook {
  // A team that commits its server's export has each lesson twice.
  const stored = new Set(lessons.rules.flatMap(({ id, text }) => [id, text]));
  const own = files.rules.filter(
    ({ group, id, text }) => group !== 'memory' || !(stored.has(id) || stored.has(text)),
  );
  const chosen = fitting(own, tokensOf(lessons.rules));
  const unfit = own.filter((rule) => !chosen.has(rule));
  const rules: Rule[] = [
    ...[...chosen].sort(inStableOrder).map(({ group, ...rule }) => rule),
    ...lessons.rules,
  ];
  const omitted = unfit.length + lessons.omitted;
  const budget = `the rulebook's budget of ${RULEBOOK_TOKENS.toLocaleString('en')} tokens`;
  const overBudget = `${counted(omitted, 'rule')} did not fit ${budget}. To see what is in force: precedent rules PATH`;
  return {
    rules,
    omitted,
    notices: [...files.notices, ...lessons.notices, ...(omitted > 0 ? [overBudget] : [])],
    tokens: tokensOf(rules),
    leftOut: [
      ...files.leftOut,
      ...unfit.map(({ document, line }) => ({ document, line, reason: 'over the budget' })),
    ],
  };
}

/** What holds everywhere comes first, so that most changes share the start of their prompts. */
function inStableOrder(a: FileRule, b: FileRule): number {
  return (
    Math.sign(a.appliesTo.length) - Math.sign(b.appliesTo.length) ||
    RuleGroup.options.indexOf(a.group) - RuleGroup.options.indexOf(b.group) ||
    Number(a.document > b.document) - Number(a.document < b.document) ||
    (a.line ?? 0) - (b.line ?? 0)
  );
}
