import { areOpposed } from './opposition.js';
import { weaknessesOf } from './weakness.js';
import { codeWordsOf, overlap, textOf, wordsIn, type Wording } from './wording.js';

/** Strict, since code alone decides by them, and a judge sees the rest. docs/measurements.md has how they were set. */
const BAR = { blended: 0.48, lexical: 0.41 };
const LEXICAL_SHARE = 0.75;
const NEARLY_IDENTICAL = { title: 0.4, text: 0.6 };

export interface Sameness {
  readonly same: boolean;
  readonly similarity: number;
}

const DIFFERENT: Sameness = { same: false, similarity: 0 };

/**
 * Whether two findings on the same code describe one issue. Embeddings see through rewording but blur
 * neighbouring issues, which words keep apart.
 */
export function compare(a: Wording, b: Wording, cosine?: number): Sameness {
  if (areIdentical(a, b)) return { same: true, similarity: 1 };
  if (areOpposed(a, b) || haveOtherSubjects(a, b)) return DIFFERENT;
  const lexical = sharedWords(a, b);
  if (isAboutSecurity(a, b)) return { same: areOneVulnerability(a, b), similarity: lexical };

  const bar = cosine === undefined ? BAR.lexical : BAR.blended;
  const measured = cosine === undefined ? lexical : LEXICAL_SHARE * lexical + (1 - LEXICAL_SHARE) * cosine;
  const similarity = titleOverlap(a, b) === 1 ? Math.max(measured, bar) : measured;
  return { same: similarity >= bar, similarity };
}

/** For two findings that were raised together, and so were meant as two. */
export function compareStrictly(a: Wording, b: Wording): Sameness {
  const { same, similarity } = compare(a, b);
  return { same: same && areNearlyIdentical(a, b), similarity };
}

/** Whether a cosine could change what `compare` says. */
export function needsMeaning(a: Wording, b: Wording): boolean {
  return !areIdentical(a, b) && !isAboutSecurity(a, b);
}

function areIdentical(a: Wording, b: Wording): boolean {
  return textOf(a) === textOf(b);
}

function isAboutSecurity(...findings: Wording[]): boolean {
  return findings.some(({ category }) => category === 'security');
}

/** Two vulnerabilities on one line share their input, their attacker and often their fix, so similarity says little. */
function areOneVulnerability(a: Wording, b: Wording): boolean {
  const [ours, theirs] = [weaknessesOf(a), weaknessesOf(b)];
  if (ours.size === 0 || theirs.size === 0) return areNearlyIdentical(a, b);
  // One may name the input and the other the call that it reaches. Two inputs are two vulnerabilities.
  const inputsOf = (one: Wording): Wording => ({
    ...one,
    quote: one.quote?.replace(/(?<![\w.])[\w.]+\(/g, ' '),
  });
  const haveOtherInputs = namesAlone(inputsOf(a), b) && namesAlone(inputsOf(b), a);
  return ours.symmetricDifference(theirs).size === 0 && !haveOtherInputs;
}

function areNearlyIdentical(a: Wording, b: Wording): boolean {
  const title = titleOverlap(a, b);
  if (areIdentical(a, b) || title === 1) return true;
  // One word may be all that tells two vulnerabilities apart.
  const [ours, theirs] = [wordsIn(a.title), wordsIn(b.title)];
  if (isAboutSecurity(a, b) && !ours.isSubsetOf(theirs) && !theirs.isSubsetOf(ours)) return false;
  return title >= NEARLY_IDENTICAL.title && sharedWords(a, b) >= NEARLY_IDENTICAL.text;
}

/** That both use the words of the quoted code shows only that they are on one line. */
function sharedWords(a: Wording, b: Wording): number {
  const [ours, theirs] = [wordsIn(textOf(a)), wordsIn(textOf(b))];
  const given = ours.intersection(theirs).intersection(codeWordsOf(a).union(codeWordsOf(b)));
  return overlap(ours.difference(given), theirs.difference(given));
}

function titleOverlap(a: Wording, b: Wording): number {
  return overlap(wordsIn(a.title), wordsIn(b.title));
}

/** "user may be null" and "order may be null": the titles differ only in which part of the code they name. */
function haveOtherSubjects(a: Wording, b: Wording): boolean {
  const [ours, theirs] = [wordsIn(a.title), wordsIn(b.title)];
  const code = codeWordsOf(a).union(codeWordsOf(b));
  return ours.symmetricDifference(theirs).isSubsetOf(code) && namesAlone(a, b) && namesAlone(b, a);
}

/** Whether one's title names a part of the quoted code that the other never mentions. */
function namesAlone(one: Wording, other: Wording): boolean {
  const named = wordsIn(one.title).intersection(codeWordsOf({ ...one, symbol: undefined }));
  return !named.isSubsetOf(wordsIn(textOf(other)));
}
