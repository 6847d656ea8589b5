import { RULEBOOK_TOKENS, ruleTokens, type FileRule, type Rule, type RuleGroup } from '@precedent/contracts';

/**
 * The part of the budget that each group is sure of, in the order in which they get what another leaves. The stored
 * lessons have the rest: two fifths at the least, and they are the first to get more.
 */
const SHARES: readonly (readonly [RuleGroup[], number])[] = [
  [['instruction', 'agents'], 0.35],
  [['memory'], 0.15],
  [['guide'], 0.1],
];

/** In a guide that does not fit, the sections on how to write code go before those on how to file a bug. */
const ABOUT_CODE =
  /styl|convention|cod(e|ing)(?! of conduct)|test|naming|comment|docs|docum|review|pull req|guideline|error|log/i;

/** These hold a team's main rules, where a folder of rules often holds long tutorials too. Their turns are longer. */
const MAIN_FILE = /(^|\/)(AGENTS|CLAUDE|REVIEW|copilot-instructions)\.md$/i;
const MAIN_FILE_TURNS = 3;

export function tokensOf(rules: readonly Rule[]): number {
  return rules.reduce((sum, rule) => sum + ruleTokens(rule), 0);
}

/** How much the stored lessons may take beside these rules. */
export function roomForLessons(rules: readonly FileRule[]): number {
  return RULEBOOK_TOKENS - tokensOf([...withinShares(rules)]);
}

/** The rules that fit beside lessons of this size. They keep their order. */
export function fitting(rules: readonly FileRule[], lessonTokens: number): Set<FileRule> {
  const chosen = withinShares(rules);
  let room = RULEBOOK_TOKENS - lessonTokens - tokensOf([...chosen]);
  for (const [groups] of SHARES) room = fill(chosen, ranked(rules, groups), room);
  return chosen;
}

function withinShares(rules: readonly FileRule[]): Set<FileRule> {
  const chosen = new Set<FileRule>();
  for (const [groups, share] of SHARES) fill(chosen, ranked(rules, groups), share * RULEBOOK_TOKENS);
  return chosen;
}

/** Answers with the room that is left. */
function fill(chosen: Set<FileRule>, rules: readonly FileRule[], room: number): number {
  let left = room;
  for (const rule of rules) {
    const size = ruleTokens(rule);
    if (chosen.has(rule) || size > left) continue;
    chosen.add(rule);
    left -= size;
  }
  return left;
}

/** Files take turns, so that a long one loses its end before a short one loses anything. */
function ranked(rules: readonly FileRule[], groups: readonly RuleGroup[]): FileRule[] {
  const taken = new Map<string, number>();
  return rules
    .filter(({ group }) => groups.includes(group))
    .map((rule) => {
      const rank = rankOf(rule);
      const turn = `${rank} ${rule.document}`;
      taken.set(turn, (taken.get(turn) ?? 0) + ruleTokens(rule));
      return {
        rule,
        rank,
        end: (taken.get(turn) ?? 0) / (MAIN_FILE.test(rule.document) ? MAIN_FILE_TURNS : 1),
      };
    })
    .sort((a, b) => a.rank - b.rank || a.end - b.end)
    .map(({ rule }) => rule);
}

function rankOf({ group, title, appliesTo }: FileRule): number {
  if (group === 'instruction') return 0;
  if (group === 'memory') return appliesTo.length > 0 ? 1 : 2;
  return group === 'guide' && !ABOUT_CODE.test(title.split(' › ').slice(-2).join(' ')) ? 2 : 1;
}
