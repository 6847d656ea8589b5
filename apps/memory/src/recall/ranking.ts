import { isLesson, type MemoryRecord, type RecallMode } from '@precedent/contracts';
import type { DenseMeasures, Measures, KeywordMeasures } from './measures.js';

export interface Scored {
  readonly memory: MemoryRecord;
  readonly score: number;
}

type Weights = Partial<Record<keyof DenseMeasures | keyof KeywordMeasures, number>>;

/** The least that a candidate must score, by which kinds of measure it has. */
interface Floor extends Record<RecallMode, number> {
  readonly of: Weights;
}

/** One way in which a memory can bear on a query. */
interface Angle {
  readonly score: Weights;
  /** Puts the angles' scores on one scale. */
  readonly lead: number;
  /** A memory must clear them all. */
  readonly floors: readonly Floor[];
}

const LIKENESS: Weights = {
  focus: 1,
  place: 0.5,
  shape: 1,
  wording: 0.5,
  signal: 0.3,
  sameType: 0.3,
  nearness: 0.05,
  sameSymbol: 0.2,
};

/** The code is like code that the team discussed. */
const LIKE_CODE: Angle = {
  score: { ...LIKENESS, blandness: -1, recency: 0.03 },
  lead: 0,
  floors: [
    { of: LIKENESS, fused: 0.65, keyword: 0.35, dense: 0.35 },
    // Being in a similar file is not enough.
    {
      of: { focus: 1, shape: 1, wording: 1, signal: 1, nearness: 0.15, sameSymbol: 0.2 },
      fused: 0.15,
      keyword: 0.1,
      dense: 0.05,
    },
  ],
};

/** What the memory says applies to the code. Prose and code are never very alike, hence the lead. */
const APPLIES: Angle = {
  score: {
    focus: 0.5,
    gist: 0.5,
    wording: 1,
    topic: 0.7,
    signal: 0.7,
    covered: 0.2,
    sameSymbol: 0.2,
    recency: 0.03,
  },
  lead: 0.35,
  floors: [
    {
      of: { gist: 1, wording: 1, topic: 0.7, signal: 1, covered: 0.1 },
      fused: 0.32,
      keyword: 0.12,
      dense: 0.25,
    },
  ],
};

/** The memory answers a question in words. */
const ANSWERS: Angle = {
  score: { gist: 1, topic: 0.6, recency: 0.03 },
  lead: 0,
  floors: [{ of: { gist: 1, topic: 0.6 }, fused: 0.3, keyword: 0.12, dense: 0.3 }],
};

/** A conclusion is worth more than the talk that led to it. */
const LESSON_LEAD = 0.1;

/**
 * Below these scores most hits are beside the point, going by typed rules and by real commits against their history.
 * Keywords alone score lower, and do not part a lesson that applies from one that does not.
 */
const CLOSE = { lesson: 1.1, lessonByKeywords: 0, material: 1.6 };

export function isCloseMatch({ memory, score }: Scored, byMeaning: boolean): boolean {
  if (!isLesson(memory)) return score >= CLOSE.material;
  return score >= (byMeaning ? CLOSE.lesson : CLOSE.lessonByKeywords);
}

/** Where the default model's cosines lie, among the candidates for one query. */
const USUAL = { mean: 0.2, spread: 0.1, placeMean: 0.45, placeSpread: 0.2 };
/** How far from the others a cosine on an unknown scale must be to count towards the floor. */
const STANDS_OUT = 3;

export interface RankOptions {
  readonly mode: RecallMode;
  readonly question: boolean;
  /** Whether the cosines are on the scale that the floors were fitted on. */
  readonly calibrated: boolean;
}

/** Best first. Each search has a best hit, however poor, so a memory below every floor is left out. */
export function rank(measures: readonly Measures[], options: RankOptions): Scored[] {
  return (options.calibrated ? measures : rescaled(measures))
    .flatMap((one) => {
      const scores = anglesFor(one, options).flatMap((angle) => scoreFrom(angle, one, options) ?? []);
      const lead = one.document.lesson ? LESSON_LEAD : 0;
      return scores.length > 0 ? [{ memory: one.memory, score: Math.max(...scores) + lead }] : [];
    })
    .sort((a, b) => b.score - a.score || (a.memory.id < b.memory.id ? -1 : 1));
}

function anglesFor({ document }: Measures, { question }: RankOptions): Angle[] {
  if (question) return [ANSWERS];
  return [...(document.lines.length > 0 ? [LIKE_CODE] : []), ...(document.stated ? [APPLIES] : [])];
}

function scoreFrom(angle: Angle, measures: Measures, { mode, calibrated }: RankOptions): number | undefined {
  const { document, dense } = measures;
  const keyword = mode === 'dense' ? undefined : measures.keyword;
  const outstanding = USUAL.mean + STANDS_OUT * USUAL.spread;
  const trusted = dense && (calibrated || !keyword || Math.max(dense.focus, dense.gist) >= outstanding);
  const clears = (floor: Floor): boolean =>
    trusted
      ? weigh(floor.of, keyword) + weigh(floor.of, dense) >= floor[mode]
      : weigh(floor.of, keyword) >= floor.keyword;
  const holdsHere = document.lesson && keyword?.covered === 1;
  if (!holdsHere && !angle.floors.every(clears)) return undefined;
  return angle.lead + weigh(angle.score, keyword) + weigh(angle.score, dense);
}

function weigh(weights: Partial<Record<string, number>>, measures: Weights = {}): number {
  const values: Partial<Record<string, number>> = measures;
  let sum = 0;
  for (const name in weights) sum += (weights[name] ?? 0) * (values[name] ?? 0);
  return sum;
}

/** Another model's cosines may all lie between 0.7 and 0.9. This gives them the mean and spread that the weights expect. */
function rescaled(measures: readonly Measures[]): Measures[] {
  const all = measures.flatMap(({ dense }) => dense ?? []);
  const focus = scaler(
    all.map((one) => one.focus),
    USUAL.mean,
    USUAL.spread,
  );
  const distinct = scaler(
    all.map((one) => one.focus - one.blandness),
    0,
    USUAL.spread,
  );
  const gist = scaler(
    all.map((one) => one.gist),
    USUAL.mean,
    USUAL.spread,
  );
  const place = scaler(all.map((one) => one.place).filter(Boolean), USUAL.placeMean, USUAL.placeSpread);
  return measures.map(({ dense, ...rest }) => ({
    ...rest,
    dense: dense && {
      focus: focus(dense.focus),
      gist: gist(dense.gist),
      place: dense.place && place(dense.place),
      blandness: focus(dense.focus) - distinct(dense.focus - dense.blandness),
    },
  }));
}

function scaler(values: readonly number[], mean: number, spread: number): (value: number) => number {
  const meanOf = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0) / numbers.length;
  const centre = meanOf(values);
  const deviation = Math.sqrt(meanOf(values.map((value) => (value - centre) ** 2)));
  return (value) => mean + (deviation > 0 ? (spread * (value - centre)) / deviation : 0);
}
