import type { FileTraits } from '../../file-traits.js';
import { lineBefore, skip } from '../../lines.js';
import { afterAssignment } from './assigned.js';
import { beside } from './beside.js';
import { direct, type Candidate, type Name } from './candidate.js';
import { comparedWith } from './expression.js';
import { valuesInRecord } from './records.js';

/** What closes a name, as in `env["NAME"]`, `get("NAME")`, `name[]` or `**Name**`. */
const CLOSERS = /(?:\\?["'`]|&quot;|\*\*|\}(?= {2}))?(?:\[\d{0,4}\]|[\])]{1,2})?/y;
const TYPE =
  /(?:\??:[ \t]?[\w&'<>[\].?| ]{1,30}?| (?:string|\[\]byte|[Aa]s String|(?:CONSTANT )?N?VARCHAR2?\(\w{1,4}\)))/
    .source;
const ASSIGNMENT = new RegExp(
  String.raw`(?:(?:${TYPE}| \{ get;[\w ;]{0,20}\})[ \t]{0,40}:?=(?![=>])|[ \t]{0,40}(?::=|=>|<-|(?:\?\??|\|\||[!=]=?)?=|:(?!:)(?:\*\*(?= ))?|：| -(?:eq|ne)(?= )))[ \t]{0,40}`,
  'y',
);
/** The sentence or the statement plainly goes on, as it does after most names. This saves time, and no more. */
const GOES_ON =
  /[.,]? (?:[A-Za-z]+[,.]? (?<! (?:or|is|to|as|was) )[A-Za-z]{2,}[ ,.])|[;.](?=\s)|\(\)[;,)]|[)>]\)?;|<[A-Z]/y;

/** The literals that may be the value of a name. */
export function valuesOf(text: string, name: Name, file: FileTraits): Candidate[] {
  if (skip(GOES_ON, text, name.end) > name.end) return [];
  const before = lineBefore(text, name.start);
  const at = skip(CLOSERS, text, name.end);
  const assigned = skip(ASSIGNMENT, text, at);
  if (assigned > at) {
    // The two arms of `a ? "password" : "text"` are no pair.
    if (/\? ?["']?$/.test(before) && text.charAt(at) === ' ') return [];
    return [...comparedWith(text, name, before), ...afterAssignment(text, name, before, assigned, file)];
  }
  const isQuoted = /["'`]/.test(text.charAt(name.end));
  const inRecord =
    isQuoted || /(?:[:=>]|- )\s*$/.test(before) ? valuesInRecord(text, name, before, file) : [];
  return [
    ...direct(...inRecord),
    ...comparedWith(text, name, before),
    ...beside(text, name, before, at, file),
  ];
}
