import type { Reach } from '@precedent/contracts';

const anyOf = (...patterns: string[]): RegExp => new RegExp(String.raw`\b(${patterns.join('|')})\b`, 'i');

const STOP = "(stop|never|don't|do not) (suggest|flag|rais|ask|report|comment|nag|tell)\\w*";

/** These speak for more than one place, whatever else the reason says. */
const GENERAL = anyOf(
  'everywhere|globally|in general|as a rule|(code|repo|project)(base)?-wide|across the',
  '(our|team|project|house|deliberate) (policy|convention|style|standard)|by (policy|convention)|style guide',
  STOP,
  "(don't|do not|never) (want|like|bother)|we (don't|do not|never) (care|require|write|add)|we (prefer|decided|agreed)",
  "in (this|our|the) (repo\\w*|code ?base|project|team)|our rule|we (always|(never |don't |do not )?use|handle|rely)",
  '(this|that|these|those) (kind|sort|type)s? of',
  '(all|every) (of )?(our |the )?(outbound |outgoing |http |api )*(request|call|quer(y|ie)|endpoint|route|service|handler)s?',
);

const NOT = "(not|never|can't|cannot|won't|isn't|aren't|doesn't|don't|no way)";
const MISHAP =
  '(empty|null|nil|none|undefined|zero|0|negative|missing|absent|blank|unset|happen|occur|overflow)';
const DONE =
  '(guard|check|validat|handl|clos|saniti[sz]|escap|verif|initiali[sz]|filter|lock|bound|catch|caught|ensur|assert)\\w*';

/** These say that the finding has its facts wrong, or that this code is an exception. */
const PARTICULAR = anyOf(
  'false (positive|alarm)|fp|misread\\w*|hallucinat\\w*|mistaken|not (true|a bug|real|an issue|a problem)',
  "(is|that's|it's|you're|just|simply) (wrong|incorrect)|^(wrong|incorrect|invalid)|(doesn't|does not) apply|not applicable|n/a",
  'above|below|(previous|next|preceding|following) line|lines? (\\d+|before|up|down)',
  `${DONE} (\\S+ ){0,4}(earlier|before(hand)?|first|upstream|already|elsewhere)|already ${DONE}`,
  `callers?|call ?sites?|only (ever )?(called|used|runs?|has|holds)|unreachable|dead code|impossible|guarantee[ds]?`,
  `${NOT} (\\S+ ){0,3}${MISHAP}|non-?(empty|null|zero)|at (least|most) (\\d+|one|two|three)`,
  'always (\\S+ )?(set|present|defined|there|positive|true|false|valid|has|have|contains?|returns?|exists?|populated|small)',
  `(fine|ok|okay|safe|correct|right|harmless|needed|necessary|intended|intentional|deliberate|purpose|matter|${DONE}) here`,
  '(this|that) (one|once|time|case|instance|particular|specific|line|function|method|loop|list|array|value|variable|call|query|field|pr)',
  "(it is|it's|they are|they're) (\\S+ )?\\w+ed (by|in|at)|the (list|array|map|set|table|loop) (only )?(has|holds|runs)",
  'not now|later|follow-?up|out of scope|(separate|another|next) (pr|change|commit)|temporary|duplicate|already fixed',
);

/** A reason made of these alone is a refusal that gives no grounds. */
const REFUSAL_WORDS = new Set(
  `no nope nah not never reject rejected ignore skip disagree wontfix won't don't doesn't fix thanks thank you sorry i we
  it it's this that that's is are as by on to so a the really just think agree wrong incorrect invalid fine ok okay good works
  working intended intentional deliberate design purpose expected relevant irrelevant needed need necessary unnecessary
  useful helpful important worth noise meh leave keep`.split(/\s+/),
);

/** Whether a reason asks outright not to hear of it again, wherever that may be. */
export function saysStop(reason: string): boolean {
  const said = reason.replaceAll('’', "'");
  return anyOf(STOP).test(said) && !anyOf('here').test(said) && !PARTICULAR.test(said);
}

/** How far a reason, in English, carries. One that says nothing of this code in particular is about the kind. */
export function reachOf(reason = ''): Reach {
  const said = reason.replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  if (GENERAL.test(said)) return 'kind';
  const words = said.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? [];
  return PARTICULAR.test(said) || words.every((word) => REFUSAL_WORDS.has(word)) ? 'once' : 'kind';
}
