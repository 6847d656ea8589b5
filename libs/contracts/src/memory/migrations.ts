import { z } from 'zod';

const FormatOne = z.looseObject({
  reason: z.string().optional(),
  reach: z.string().optional(),
  verdict: z.looseObject({ finding: z.looseObject({ category: z.string() }) }).optional(),
  check: z.looseObject({ status: z.string(), reason: z.string() }).optional(),
});
type FormatOne = z.infer<typeof FormatOne>;

/** Each takes a memory to the next format. Stored records and exported rows share them. */
export const MEMORY_MIGRATIONS = [withoutGuessedReach];

/** Format 1 guessed from a reason's words how far a rejection holds, and stored the guess like a person's choice. */
function withoutGuessedReach(value: unknown): unknown {
  const memory = FormatOne.safeParse(value).data;
  return memory ? { ...memory, reach: chosenReach(memory), check: checkAfterGuesses(memory.check) } : value;
}

/** With no reason to guess from, `kind` was a person's choice. `once` stays, as it hides the least. */
function chosenReach({ reach, reason, verdict }: FormatOne): string | undefined {
  if (verdict?.finding.category === 'security') return 'once';
  return verdict && reach === 'kind' && reason !== undefined ? undefined : reach;
}

function checkAfterGuesses(check: FormatOne['check']): FormatOne['check'] {
  if (check?.status !== 'disabled') return check;
  if (/^r-\w+ rejects all findings of its kind\.$/.test(check.reason)) {
    return {
      ...check,
      status: 'active',
      reason: 'The rejection that turned it off now holds as far as its reason does.',
    };
  }
  return check.reason === '3 of its findings in a row were rejected.'
    ? { ...check, byRejections: true }
    : check;
}
