import { wordsIn, type Wording } from './wording.js';

/** Shared words and embeddings both take "add a retry" for "remove the retry". Each row is two opposed complaints. */
const OPPOSITES: readonly (readonly [RegExp, RegExp])[] = [
  [
    /\btoo (long|high|large|big|many|much|broad|wide|loose|often|slow)\b|\b(overly|excessive)\b|^(lower|reduce|decrease|shorten|narrow)\b/im,
    /\btoo (short|low|small|few|little|narrow|tight|strict|rarely|fast)\b|\binsufficient\b|^(raise|increase|lengthen|widen|broaden)\b/im,
  ],
  [/^(extract|split|break|introduce|factor)\b/im, /^(inline|merge|combine|fold)\b/im],
  [
    /^(run|send|await|do|process|fetch|start)\b.*\b(in parallel|concurrently)\b/im,
    /^(run|send|await|do|process|fetch|start)\b.*\b(sequentially|serially|one at a time)\b/im,
  ],
  [
    /^(add|missing|no|introduce)\b|\b(has no|have no|lacks|is missing)\b/im,
    /^(remove|delete|drop)\b|\b(unnecessary|needless|redundant|superfluous|unneeded)\b/im,
  ],
];

const PREFERENCES = [
  /(?<wanted>[^.;\n]{1,80}?) (?:instead of|rather than|in place of) (?<unwanted>[^;\n]{1,80})/i,
  /^replace (?<unwanted>.{1,80}?) with (?<wanted>.{1,80})/i,
];

/** Whether two findings pull opposite ways, as far as their titles and fixes show it in English. */
export function areOpposed(a: Wording, b: Wording): boolean {
  const [ours, theirs] = [`${a.title}\n${a.fix}`, `${b.title}\n${b.fix}`];
  const onOppositeSides = OPPOSITES.some(([one, other]) => {
    const sideOf = (advice: string): number => Number(one.test(advice)) - Number(other.test(advice));
    return sideOf(ours) * sideOf(theirs) < 0;
  });
  return onOppositeSides || swapped(a.title, b.title) || swapped(a.fix, b.fix);
}

/** "Use A instead of B" against "use B instead of A". */
function swapped(a: string, b: string): boolean {
  const [ours, theirs] = [preferenceIn(a), preferenceIn(b)];
  if (!ours || !theirs) return false;
  return !ours.wanted.isDisjointFrom(theirs.unwanted) && !ours.unwanted.isDisjointFrom(theirs.wanted);
}

function preferenceIn(advice: string): { wanted: Set<string>; unwanted: Set<string> } | undefined {
  const groups = PREFERENCES.map((pattern) => pattern.exec(advice)?.groups).find(Boolean);
  if (!groups) return undefined;
  const wordsOf = (text = ''): Set<string> => wordsIn(text.replaceAll('.', ' '));
  const [wanted, unwanted] = [wordsOf(groups.wanted), wordsOf(groups.unwanted)];
  return { wanted: wanted.difference(unwanted), unwanted: unwanted.difference(wanted) };
}
