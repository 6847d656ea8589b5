import type { z } from 'zod';
import { PrecedentError } from './errors.js';

export interface Row<T> {
  /** Such as "line 3", for messages. */
  readonly place: string;
  readonly value: T;
}

/** Reads JSON Lines, or one JSON document that is a row or a list of rows. Any bad row fails the whole file. */
export function parseRows<T>(name: string, text: string | undefined, schema: z.ZodType<T>): Row<T>[] {
  const mistake = (message: string): PrecedentError =>
    new PrecedentError('invalid-input', `${name}${message}.`);
  if (text === undefined) throw mistake(' is not text; it should be JSON Lines');
  return splitRows(text).map(({ place, value }) => {
    if (value === undefined) throw mistake(`, ${place}: not valid JSON; write one object on each line`);
    const result = schema.safeParse(value);
    if (result.success) return { place, value: result.data };
    const [issue] = result.error.issues;
    const field = issue?.path.length ? issue.path.join('.') : 'the row';
    throw mistake(`, ${place}: ${field} ${issue?.message ?? 'is not valid'}`);
  });
}

function splitRows(text: string): Row<unknown>[] {
  const document = parseJson(text);
  if (Array.isArray(document)) {
    return document.map((value: unknown, index) => ({ place: `item ${index + 1}`, value }));
  }
  if (document !== undefined) return [{ place: 'line 1', value: document }];
  // Trimming also drops the BOMs that joining two files leaves in the middle.
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      line.trim() ? { place: `line ${index + 1}`, value: parseJson(line.trim()) } : [],
    );
}

/** The parser's own message quotes the text, which may hold a secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
