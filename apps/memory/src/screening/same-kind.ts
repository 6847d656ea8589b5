import { areOpposed } from '../sameness/opposition.js';
import type { Cosine } from '../sameness/sameness.service.js';
import { overlap, wordsIn } from '../sameness/wording.js';
import { absentIn, sidesOf, stemsIn, type Gist } from './gist.js';

/** Fitted on test/cases/other-code.jsonl. */
const REMEDY = { alike: 0.45, plain: 0.55 };
const BY_MEANING = { whole: 0.45, harm: 0.2, doubt: 0.25 };
const BY_WORDS = { whole: 0.4, doubt: 0.13 };

const FAULTY = /\b(too \w+|wrong|incorrect|inverted|stale|outdated|misleading|twice|ignored|unused)\b/i;

export type Likeness = 'same' | 'doubtful' | 'different';

/**
 * Whether two findings on different code make one suggestion. Issues on one topic read as alike as rewordings
 * do, so it takes more: one remedy for a like harm, or one complaint about code that does the same.
 */
export function compareKinds(a: Gist, b: Gist, cosine: Cosine, doTheSame: boolean): Likeness {
  const remedy = blend(overlap(stemsIn(a.remedy), stemsIn(b.remedy)), cosine(a.remedy, b.remedy));
  const meaning = cosine(a.whole, b.whole);
  const { doubt } = meaning === undefined ? BY_WORDS : BY_MEANING;
  if (remedy < REMEDY.alike && blend(overlap(a.stems, b.stems), meaning) < doubt) return 'different';
  if (pullApart(a, b) || !isBorneOut(a, b) || !isBorneOut(b, a)) return 'doubtful';

  const oneRemedy =
    remedy >= REMEDY.plain || (remedy >= REMEDY.alike && hasThemeOf(a, b) && hasThemeOf(b, a));
  const isClear = (oneRemedy && doLikeHarm(a, b, cosine)) || (doTheSame && haveOneComplaint(a, b));
  return isClear ? 'same' : 'doubtful';
}

function blend(words: number, meaning: number | undefined): number {
  return meaning === undefined ? words : (words + meaning) / 2;
}

function doLikeHarm(a: Gist, b: Gist, cosine: Cosine): boolean {
  const [whole, harm] = [cosine(a.whole, b.whole), cosine(a.harm, b.harm)];
  if (whole === undefined || harm === undefined) return overlap(a.stems, b.stems) >= BY_WORDS.whole;
  return whole >= BY_MEANING.whole && harm >= BY_MEANING.harm;
}

/** Each asks for what the other complains of, or one bars what the other asks for. */
function pullApart(a: Gist, b: Gist): boolean {
  const [ours, theirs] = [sidesOf(a), sidesOf(b)];
  const crossed =
    !ours.unwanted.isDisjointFrom(theirs.wanted) && !theirs.unwanted.isDisjointFrom(ours.wanted);
  const barred = !ours.barred.isDisjointFrom(theirs.wanted) || !theirs.barred.isDisjointFrom(ours.wanted);
  return crossed || barred || follows(a, b) || follows(b, a) || areOpposed(a.wording, b.wording);
}

/** Whether one's code already makes a call, such as `r.Context`, that the other's fix asks for. */
function follows({ wording: ours }: Gist, { wording: theirs }: Gist): boolean {
  const asked = wordsIn(theirs.fix).difference(wordsIn(theirs.quote ?? ''));
  return [...asked.intersection(wordsIn(ours.quote ?? ''))].some((word) => word.includes('.'));
}

/** Whether the other speaks of what one is about, and does not take for faulty what that one misses. */
function isBorneOut(one: Gist, other: Gist): boolean {
  const title = stemsIn(one.wording.title);
  const shared = title.intersection(other.stems);
  // A suggestion with no code has only its title to say what it applies to.
  if (!one.harm && shared.size <= title.size / 2) return false;
  const absent = absentIn(one);
  if (absent.size > 0) return !absent.isDisjointFrom(other.stems) && !FAULTY.test(other.wording.title);
  return shared.size > 0;
}

/** A finding's theme is what both its title and its fix name, apart from the code. */
function hasThemeOf({ wording }: Gist, other: Gist): boolean {
  const theme = stemsIn(wording.title).intersection(stemsIn(wording.fix));
  return theme.difference(stemsIn(wording.quote ?? '')).isSubsetOf(other.stems);
}

function haveOneComplaint(a: Gist, b: Gist): boolean {
  const titles = overlap(stemsIn(a.wording.title), stemsIn(b.wording.title));
  return titles === 1 || overlap(absentIn(a), absentIn(b)) === 1;
}
