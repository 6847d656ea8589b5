import type { FindingFacts, Rejection } from '@precedent/contracts';
import { weaknessesOf } from '../sameness/weakness.js';
import { overlap, type Wording } from '../sameness/wording.js';
import { isSecurityFinding } from '../store/present.js';
import { confinesOf, type Within } from './confines.js';
import { gistOf, type Gist } from './gist.js';
import { standingOf, type Standing } from './standing.js';

/** For each finding: this many rejections of its own code, and as many of other code. */
const SHORTLIST = 4;

export interface Rejected {
  readonly rejection: Rejection;
  readonly gist: Gist;
}

/** A finding, and a rejection that may cover it. */
export interface Pair extends Rejected {
  readonly finding: FindingFacts;
  readonly raised: Gist;
  readonly standing: Standing;
  /** Whether the rejection holds there for suggestions of its kind. */
  readonly within: Within;
}

export function rejectedOf(rejection: Rejection): Rejected {
  const { verdict, title, text, code } = rejection;
  const wording: Wording = verdict?.finding ?? { title: title ?? text, impact: '', fix: text, quote: code };
  return { rejection, gist: gistOf(wording) };
}

/** The few pairs that are worth embedding, by shared words: those on its own code first, and then the closest. */
export function shortlist(finding: FindingFacts, all: readonly Rejected[]): Pair[] {
  const raised = gistOf(finding);
  const ranked = all
    .map((rejected) => ({ rejected, score: overlap(raised.stems, rejected.gist.stems) }))
    .sort((a, b) => b.score - a.score);

  const near: Pair[] = [];
  const far: Pair[] = [];
  for (const { rejected } of ranked) {
    const standing = standingOf(finding, rejected.rejection);
    const list = standing === 'elsewhere' ? far : near;
    if (list.length === SHORTLIST || !mayCover(rejected.rejection, finding)) continue;
    const within = reachesTo(finding, rejected.rejection);
    if (list === near || within !== 'outside') list.push({ ...rejected, finding, raised, standing, within });
  }
  return [...near, ...far];
}

/** Rejecting a security finding says nothing of any other code. */
function mayCover({ verdict }: Rejection, finding: FindingFacts): boolean {
  return !verdict || !isSecurityFinding(verdict.finding) || verdict.codeHashes.includes(finding.codeHash);
}

/** A vulnerability that was filed under another category is one all the same. */
function reachesTo(finding: FindingFacts, rejection: Rejection): Within {
  const { reach, verdict } = rejection;
  const isLocal = reach === 'once' || (verdict !== undefined && isSecurityFinding(verdict.finding));
  return isLocal || weaknessesOf(finding).size > 0 ? 'outside' : confinesOf(rejection)(finding);
}
