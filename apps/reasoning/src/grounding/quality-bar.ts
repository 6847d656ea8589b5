import type { Severity } from '@precedent/contracts';
import type { Draft } from '../prompts/answers.js';
import { rankOf } from './candidate.js';

// Narrow on purpose: "Optional chaining hides a missing user" and "Good rows are dropped" are real findings.
const NIT = /^[[(*\s]*(nit(pick)?|optional(ly)?|style|fyi|praise)\s*([:\])*,]|[-–—]\s)/i;
const PRAISE =
  /^(lgtm|looks (good|great)|well done|nicely|(very )?(good|great|nice|excellent) (job|work|use|catch|refactor\w*|change|approach|improvement|simplification|naming|clean-?up|test coverage))\b/i;
const NO_FIX = /^(n\/?a|none|nothing|no (fix|changes?|action)( is| are)?( needed| required)?|-*)[.!]?$/i;

const NIT_TAG = /([[(]\s*nit(pick)?\s*[\])]|\s[-–—]\s+nit(pick)?)\.?$/i;
const OPTIONAL_TAG = /([[(]|\s[-–—]\s)\s*(optional|style|cosmetic|non-?blocking|nice to have)\s*[\])]?\.?$/i;
const PROPOSAL =
  /^(consider|maybe|could|prefer|rename|extract|inline|move|reorder|simplify|use|add|remove)\s/i;

const VAGUE_VERB =
  /\b(refactor|clean|tidy|improv|fix|rewrit|rework|restructur|review|revisit|simplify|address)(e|ed|ing)?\b/i;
const QUALITY =
  /\b(readab(le|ility)|maintainab(le|ility)|clarity|clearer|cleaner|simpler|quality|complexity)\b/i;
const NAME_AFTER_VERB = new RegExp(`${VAGUE_VERB.source}( up)? \`?[\\w.$]+(\\(\\))?\`?(?= )`, 'i');
const FILLER = new Set(
  `please consider maybe perhaps you we should could can might needs be is it this that these the a an and for to of
  up make more better easier so reduce overall general read understand maintain follow as needed accordingly here
  code function method class logic part section block file implementation structure issue problem bug`.split(
    /\s+/,
  ),
);

/** Whether a finding is worth a reader's time: it claims a fault, and gives a fix unless it is ambiguous. */
export function meetsQualityBar(draft: Draft): boolean {
  const hasFix = !(NO_FIX.test(draft.fix) || isVague(draft.fix));
  // What is a nit elsewhere is a convention where the team has asked for it.
  if (draft.convention) return hasFix && draft.title !== '';
  return claimsAFault(draft) && (draft.ambiguous || hasFix);
}

/** Whether a reader must hear of it, should this finding fail grounding. */
export function isSerious(draft: Draft, minSeverity: Severity): boolean {
  return rankOf(draft.severity) <= Math.min(rankOf('major'), rankOf(minSeverity)) && claimsAFault(draft);
}

/** No praise, no nit, and an impact. */
function claimsAFault({ title, impact, fix, category }: Draft): boolean {
  if (!title || NO_FIX.test(impact) || PRAISE.test(title)) return false;
  // In "Crash on user.email (optional)" it is the field that is optional, not the advice.
  const optional = OPTIONAL_TAG.test(title) && (category === 'maintainability' || PROPOSAL.test(title));
  return !(optional || NIT.test(title) || NIT_TAG.test(title) || NIT.test(fix));
}

/** Asks for better code and says nothing else. One word of substance saves a fix. */
function isVague(fix: string): boolean {
  if (!VAGUE_VERB.test(fix) && !QUALITY.test(fix)) return false;
  // "Refactor find_admin for readability" names what to change, but not how.
  const text = QUALITY.test(fix) ? fix.replace(NAME_AFTER_VERB, '') : fix;
  const words = text.toLowerCase().match(/[^\s.,;!]+/g) ?? [];
  return words.every((word) => FILLER.has(word) || isOnly(VAGUE_VERB, word) || isOnly(QUALITY, word));
}

function isOnly(pattern: RegExp, word: string): boolean {
  return pattern.exec(word)?.[0] === word;
}
