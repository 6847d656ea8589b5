// Which rejections of other code the judge sees beside a finding. This only chooses what is asked, and never
// withholds. It reads no reason: how far one holds is for the judge to say.
import { posix } from 'node:path';
import { pathCovers } from '@precedent/config';
import type { FindingFacts, Rejection } from '@precedent/contracts';
import { termsOf } from '@precedent/search-index';
import { stemmer } from 'stemmer';
import type { Cosine } from '../sameness/sameness.service.js';
import { weaknessesOf } from '../sameness/weakness.js';
import { overlap, textOf } from '../sameness/wording.js';
import { isSecurityFinding } from '../store/present.js';
import { mayBeGeneral } from '../store/verdict-record.js';

/** So many of each sort are judged, however little they seem to share: a repeat can have no word in common. */
const LEAST = 8;
/** More are judged where they are `ALIKE`, so that rejections of single places cannot crowd out a general one. */
const MOST = 16;
const ALIKE = 0.6;
/** Bounds the time that embedding takes, at about 10 ms each. */
const EMBEDDED = 200;

/** A rejection, with what it turned down as one text. */
export interface Suggestion {
  readonly rejection: Rejection;
  readonly text: string;
  readonly stems: ReadonlySet<string>;
}

export interface Ranked extends Suggestion {
  /** How many of its words the finding shares, from 0 to 1. */
  readonly words: number;
}

export function suggestionOf(rejection: Rejection): Suggestion {
  const { verdict, title = '', text: fix } = rejection;
  const text = textOf(verdict?.finding ?? { title, impact: '', fix });
  return { rejection, text, stems: stemsIn(text) };
}

/** Whether anything but its reason keeps a rejection from holding for a finding on other code. */
export function mayHoldElsewhere(rejection: Rejection, finding: FindingFacts): boolean {
  const { path, verdict } = rejection;
  // A vulnerability that was filed under another category is one all the same.
  if (!mayBeGeneral(rejection) || weaknessesOf(finding).size > 0) return false;
  if (verdict) return !isSecurityFinding(verdict.finding);
  // A single file may be just where the suggestion happened to be made.
  const isOneFile = path !== undefined && posix.extname(path) !== '' && !path.includes('*');
  return path === undefined || isOneFile || pathCovers(path, finding.path);
}

/** The rejections that may be embedded. Among equals, the newest come first. */
export function closestByWords(finding: FindingFacts, suggestions: readonly Suggestion[]): Ranked[] {
  const stems = stemsIn(textOf(finding));
  const ranked = suggestions
    .map((suggestion) => ({ ...suggestion, words: overlap(stems, suggestion.stems) }))
    .sort((a, b) => b.words - a.words || b.rejection.createdAt.localeCompare(a.rejection.createdAt));
  return bySort(ranked).flatMap((sort) => sort.slice(0, EMBEDDED));
}

/** Whether some must be left out, so that meaning has a choice to make. */
export function isCrowded(ranked: readonly Ranked[]): boolean {
  return bySort(ranked).some(({ length }) => length > LEAST);
}

/** The rejections to judge, closest first. Words alone rank poorly, so without meaning the judge sees the most. */
export function shortlist(finding: FindingFacts, ranked: readonly Ranked[], cosine: Cosine): Rejection[] {
  const scored = ranked
    .map(({ rejection, text }) => ({ rejection, meaning: cosine(textOf(finding), text) }))
    .sort((a, b) => (b.meaning ?? 0) - (a.meaning ?? 0));
  const chosen = bySort(scored).flatMap((sort) =>
    sort.slice(0, MOST).filter(({ meaning = ALIKE }, at) => at < LEAST || meaning >= ALIKE),
  );
  return scored.filter((one) => chosen.includes(one)).map(({ rejection }) => rejection);
}

/** Rejected findings read like findings, and would always outrank what people wrote. Each sort has its own room. */
function bySort<T extends { rejection: Rejection }>(all: readonly T[]): T[][] {
  return [...Map.groupBy(all, ({ rejection }) => rejection.verdict !== undefined).values()];
}

/** Identifiers are split: on other code, their parts are all that can recur. */
function stemsIn(text: string): Set<string> {
  return new Set(termsOf(text).map(stemmer));
}
