import { rewriteTexts } from '@precedent/contracts';
import { redactTogether } from './redact.js';

/** Redacts every text of a value that `schema` describes. A secret found in one field is removed from all. */
export async function redactFields<T>(schema: { parse(value: unknown): T }, value: T): Promise<T> {
  const texts: string[] = [];
  rewriteTexts(value, (text) => {
    texts.push(text);
    return text;
  });
  const redacted = await redactTogether(texts);
  if (redacted.every(({ text }, at) => text === texts[at])) return value;
  let next = 0;
  return schema.parse(rewriteTexts(value, () => redacted[next++]?.text));
}
