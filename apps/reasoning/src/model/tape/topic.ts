import { digest } from '@precedent/contracts';
import { z } from 'zod';
import type { ModelRequest } from '../model.js';

const FENCE = /^<(data-\w+)([^\n]*)>\n([^]*?)\n<\/\1>$/gm;
const CHANGED_ROW = /^[+-]\d+\|[^\n]*/gm;
/** An answer names these by their place in the prompt, so it fits no other list of them. */
const LISTED = /^ (finding=|misquoted=|kind="(finding|rejection)")/;

/** The fields that an answer must have. They are a contract, so they tell the kinds of call apart. */
export function answerFields({ answerSchema }: ModelRequest): string[] {
  return z.array(z.string()).catch([]).parse(answerSchema.required);
}

/**
 * What a call is about, whatever its wording: the kind of answer, the round, the changed lines and the findings in
 * question. Instructions, headings, memories and context are left out, unless a call is about nothing else, as in
 * distilling.
 */
export function topicOf(request: ModelRequest): string {
  const [opening] = request.turns;
  const fences = [...(opening?.role === 'user' ? opening.text : '').matchAll(FENCE)];
  const matter = fences.flatMap(([, , attributes = '', body = '']) => {
    if (LISTED.test(attributes)) return [body];
    const path = /^ path=("(?:[^"\\]|\\.)*").* change=/.exec(attributes)?.[1];
    return path === undefined ? [] : [path, ...(body.match(CHANGED_ROW) ?? [])];
  });
  const about = matter.length > 0 ? matter : fences.map(([, , , body]) => body);
  return digest([answerFields(request)[0], request.turns.length, about]);
}
