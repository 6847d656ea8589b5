import { termsOf } from '@precedent/search-index';
import { stemmer } from 'stemmer';
import { textOf, type Wording } from '../sameness/wording.js';

const ABSENT =
  /\b(?:no|missing|lacks?|without) (?!longer\b)(.+?)(?= (?:on|in|for|when|of|to|at|from|before|after|around|is|are|can|may)\b|[,;:]|$)/i;
const ADVISED_AGAINST = /\b(?:instead of|rather than|in place of|do not|don't|stop|avoid) ([^,;]*)/gi;

/** A suggestion, apart from the code that it was made on. */
export interface Gist {
  readonly wording: Wording;
  /** The texts that are embedded. `harm` is empty for a suggestion that was no finding. */
  readonly whole: string;
  readonly harm: string;
  readonly remedy: string;
  readonly stems: ReadonlySet<string>;
}

export function gistOf(wording: Wording): Gist {
  const whole = textOf(wording);
  const part = (title: string): string => textOf({ title, impact: '', fix: '' });
  return {
    wording,
    whole,
    harm: part(wording.impact),
    remedy: part(wording.fix) || whole,
    stems: stemsIn(whole),
  };
}

/** Identifiers are split here: on other code, their parts are all that can recur. */
export function stemsIn(text: string): Set<string> {
  return new Set(termsOf(text).map(stemmer));
}

/** The "timeout" of "The request has no timeout". */
export function absentIn({ wording }: Gist): Set<string> {
  return stemsIn(ABSENT.exec(wording.title)?.[1] ?? '');
}

/** What its remedy asks for, what else its title complains of, and what follows an "instead of". */
export function sidesOf(gist: Gist): Record<'wanted' | 'unwanted' | 'barred', Set<string>> {
  const { wording, remedy } = gist;
  const wanted = stemsIn(remedy.replace(ADVISED_AGAINST, ' '));
  const barred = stemsIn([...remedy.matchAll(ADVISED_AGAINST)].map(([, what]) => what).join(' ')).difference(
    wanted,
  );
  return { wanted, barred, unwanted: stemsIn(wording.title).difference(wanted).difference(absentIn(gist)) };
}
