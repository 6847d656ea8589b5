import type { FindingFacts, Rejection } from '@precedent/contracts';
import { compare } from '../sameness/sameness.js';
import type { Cosine } from '../sameness/sameness.service.js';
import { weaknessesOf } from '../sameness/weakness.js';
import { isSecurityFinding } from '../store/present.js';
import { compareKinds, type Likeness } from './same-kind.js';
import type { Pair } from './shortlist.js';

/** Below what `compare` asks, since the id says that they were found alike once. */
const OWN_ID_BAR = 0.15;

export interface Circumstances {
  readonly cosine: Cosine;
  /** Whether the finding's code does what the rejected code did, such as an HTTP call. */
  readonly doTheSame: boolean;
  /** Whether the review also raised the rejected finding itself, and so means another by this one. */
  readonly raisedBeside: boolean;
}

/**
 * Whether this is the very finding that was rejected; for security, on the very same code. The id is not
 * enough: a rejection may be imported from a data folder that gave the id to another issue on that line.
 */
export function isRejected(finding: FindingFacts, { verdict }: Rejection): boolean {
  if (verdict?.finding.id !== finding.id) return false;
  const { same, similarity } = compare(finding, verdict.finding);
  if (isSecurityFinding(finding)) return same && verdict.codeHashes.includes(finding.codeHash);
  return same || (similarity >= OWN_ID_BAR && weaknessesOf(finding).size === 0);
}

export function decide(pair: Pair, circumstances: Circumstances): Likeness {
  const answers = [onItsOwnCode(pair, circumstances), asItsKind(pair, circumstances)];
  return answers.includes('same') ? 'same' : answers.includes('doubtful') ? 'doubtful' : 'different';
}

function onItsOwnCode(pair: Pair, { cosine, raisedBeside }: Circumstances): Likeness {
  const { finding, raised, gist, standing, within } = pair;
  if (standing === 'elsewhere') return 'different';
  const { same } = compare(finding, gist.wording, cosine(raised.whole, gist.whole));
  const isMeant = standing === 'same-line' || within === 'inside';
  if (same) return isMeant && !raisedBeside ? 'same' : 'doubtful';
  // One issue can be told in words that have nothing in common.
  const isClose = standing !== 'same-function' && finding.category === gist.wording.category;
  return isClose && !raisedBeside ? 'doubtful' : 'different';
}

/** On one line, the code's own words make any two findings look like one kind. */
function asItsKind(pair: Pair, { cosine, doTheSame, raisedBeside }: Circumstances): Likeness {
  const { finding, raised, gist, standing, within } = pair;
  if (within === 'outside') return 'different';
  const likeness = compareKinds(raised, gist, cosine, doTheSame);
  if (likeness !== 'same') return likeness;
  const isClear = standing !== 'same-line' || (raisedBeside && finding.title === gist.wording.title);
  return within === 'inside' && isClear ? 'same' : 'doubtful';
}
