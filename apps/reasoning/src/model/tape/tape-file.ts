import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { extractJson } from '../conversation.js';
import { ModelReply } from '../model.js';

/** `request` is a digest of the whole call, `topic` of what it was about, and `schema` of its answer's form. No prompt is kept. */
const TapedAnswer = z.object({
  topic: z.string(),
  schema: z.string().optional(),
  request: z.string(),
  reply: ModelReply,
});
export type TapedAnswer = z.infer<typeof TapedAnswer>;

/** A line that a crash or an edit has broken is an answer that is missing. */
export function readTape(file: string): TapedAnswer[] {
  if (!existsSync(file)) return [];
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line) => TapedAnswer.safeParse(extractJson(line)).data ?? []);
}

/** Synchronous, so that no signal can come between paying for an answer and keeping it. */
export function appendToTape(file: string, taped: TapedAnswer): void {
  mkdirSync(dirname(file), { recursive: true });
  // The break comes first, to end a line that a crash left open.
  appendFileSync(file, `\n${JSON.stringify(taped)}`);
}
