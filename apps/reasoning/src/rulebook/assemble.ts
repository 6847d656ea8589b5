import type { Bus } from '@precedent/bus';
import {
  digest,
  FILE_RULE_PREFIX,
  GetLessons,
  inBatches,
  LessonKind,
  ListOverruled,
  messageOf,
  NO_RULES,
  RULEBOOK_TOKENS,
  RuleGroup,
  ruleDigest,
  type FileRule,
  type GetRules,
  type InputOf,
  type OutputOf,
  type Rule,
  type Rulebook,
  type RuleFiles,
  type Scope,
} from '@precedent/contracts';
import { counted } from '../notes/coverage.js';
import { fitting, roomForLessons, tokensOf } from './budget.js';

type AssembledRulebook = OutputOf<typeof GetRules>;
type Wanted = Omit<InputOf<typeof GetLessons>, 'budgetTokens' | 'ruleFiles'>;

/** Joins the rules of a commit's files with the stored lessons, within the budget. Without memory, the files hold. */
export async function assembleRulebook(
  bus: Bus,
  files: RuleFiles,
  wanted: Wanted,
): Promise<AssembledRulebook> {
  const [paths = []] = inBatches(wanted.paths);
  try {
    const standing = await withoutOverruled(bus, wanted.scope, files);
    const budgetTokens = roomForLessons(standing.rules);
    const ruleFiles = [...new Set(files.rules.map(({ document }) => document))];
    return joinRules(standing, await bus.request(GetLessons, { ...wanted, paths, budgetTokens, ruleFiles }));
  } catch (error) {
    const notice = `The team's lessons were not read, so only its rule files hold: ${messageOf(error)}`;
    return joinRules(files, { ...NO_RULES, notices: [notice] });
  }
}

/** An old export that is committed must not bring back a lesson that the scope has ended since. */
async function withoutOverruled(bus: Bus, scope: Scope, files: RuleFiles): Promise<RuleFiles> {
  const committed = files.rules
    .filter(({ group }) => group === 'memory')
    .map(({ id, sourceId, kind, text, path }) => ({
      id,
      sourceId,
      kind: LessonKind.parse(kind),
      text,
      path,
    }));
  const overruled = new Set<string>();
  for (const lessons of inBatches(committed))
    for (const id of (await bus.request(ListOverruled, { scope, lessons })).ids) overruled.add(id);
  const reason = "the scope's own memory has retired, replaced or forgotten it";
  const ended = files.rules
    .filter(({ id }) => overruled.has(id))
    .map(({ document, line }) => ({ document, line, reason }));
  return {
    ...files,
    rules: files.rules.filter(({ id }) => !overruled.has(id)),
    leftOut: [...files.leftOut, ...ended],
  };
}

export function joinRules(files: RuleFiles, lessons: Rulebook): AssembledRulebook {
  // A row that was once imported holds as the base commit words it.
  const rowIds = new Set(
    files.rules.flatMap(({ id, sourceId }) => (id.startsWith(FILE_RULE_PREFIX) ? (sourceId ?? []) : [])),
  );
  const current = lessons.rules.filter(
    ({ source, sourceId = '' }) => source !== 'lesson' || !rowIds.has(sourceId),
  );
  // A team that commits its server's export has each lesson twice.
  const stored = new Set(current.flatMap(({ id, text }) => [id, text]));
  const own = files.rules.filter(
    ({ group, id, text }) => group !== 'memory' || !(stored.has(id) || stored.has(text)),
  );
  const chosen = fitting(own, tokensOf(current));
  const unfit = own.filter((rule) => !chosen.has(rule));
  const rules: Rule[] = [...[...chosen].sort(inStableOrder).map(({ group, ...rule }) => rule), ...current];
  const omitted = unfit.length + lessons.omitted;
  const budget = `the rulebook's budget of ${RULEBOOK_TOKENS.toLocaleString('en')} tokens`;
  const overBudget = `${counted(omitted, 'rule')} did not fit ${budget}. To see what is in force: precedent rules PATH`;
  return {
    rules,
    omitted,
    ...(omitted > 0 && {
      pickedFrom: digest([own.map(ruleDigest), lessons.pickedFrom ?? current.map(ruleDigest)]),
    }),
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
