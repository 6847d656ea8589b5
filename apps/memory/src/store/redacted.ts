import { redact } from '@precedent/redaction';

export async function redacted(text: string): Promise<string> {
  return (await redact(text)).text;
}

/** Blank text counts as absent. */
export async function redactedIfAny(text: string | undefined): Promise<string | undefined> {
  return text?.trim() ? redacted(text.trim()) : undefined;
}
