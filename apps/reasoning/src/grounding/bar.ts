import type { Draft } from '../inspection/answers.js';

// Narrow on purpose: "Optional chaining hides a missing user" and "Good rows are dropped" are real findings.
const NIT = /^[[(*\s]*(nit(pick)?|optional(ly)?|style|fyi|praise)\s*([:\])*,]|[-–—]\s)/i;
const PRAISE =
  /^(lgtm|looks (good|great)|well done|nicely|(very )?(good|great|nice|excellent) (job|work|use|catch|refactor\w*|change|approach|improvement|simplification|naming|clean-?up|test coverage))\b/i;
const NO_FIX = /^(n\/?a|none|nothing|no (fix|changes?|action)( is| are)?( needed| required)?|-*)[.!]?$/i;
const VAGUE_FIX =
  /^(please |consider |maybe )*(refactor|clean(ing)? up|improv|fix|rewrit|review|simplify)(e|ing)?( (it|this|that|the)( (code|function|method|logic|part))?)?[.!]?$/i;

/** Whether a finding is worth a reader's time: no praise, no nit, an impact, and a fix unless it is ambiguous. */
export function meetsTheBar({ title, impact, fix, ambiguous }: Draft): boolean {
  if (!title || NO_FIX.test(impact) || PRAISE.test(title) || NIT.test(title) || NIT.test(fix)) return false;
  return ambiguous || !(NO_FIX.test(fix) || VAGUE_FIX.test(fix));
}
