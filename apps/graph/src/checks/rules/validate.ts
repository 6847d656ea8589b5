import { PrecedentError } from '@precedent/contracts';
import { holdsRedaction } from '@precedent/redaction';
import type { Matcher } from '../matching/matcher.js';
import { queryFor } from './dialects.js';
import { readRules } from './read-rules.js';
import { mistake, type Rule } from './rule.js';

/** A check's rules, once ast-grep has taken each in at least one language. A mistake is `invalid-input`. */
export async function validRules(source: string, matcher: Matcher): Promise<Rule[]> {
  const redacted = source.split('\n').findIndex((line) => holdsRedaction(line));
  if (redacted >= 0)
    throw mistake(redacted + 1, 'this looks like a secret, which is never stored. Use $NAME in its place');
  const rules = readRules(source);
  for (const rule of rules) {
    const complaint = await complaintOf(rule, matcher);
    if (complaint !== undefined) throw mistake(rule.lineOf(complaint), gistOf(complaint));
  }
  return rules;
}

async function complaintOf(rule: Rule, matcher: Matcher): Promise<string | undefined> {
  let first: string | undefined;
  for (const language of rule.language ? [rule.language] : rule.languages) {
    const [answer] = await matcher.run({ language, text: '', queries: [await queryFor(rule, language)] });
    if (!answer || answer.kind === 'found') return undefined;
    if (answer.kind === 'failed')
      throw new PrecedentError('unavailable', `Reading the check ${answer.message}.`);
    first ??= answer.message;
  }
  return first;
}

/** The last of a chain of causes says the most. */
function gistOf(complaint: string): string {
  return (complaint.split('|->').at(-1) ?? complaint)
    .replace(/\n\s*\^+\n/, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
