import { digest, type Check, type Lesson } from '@precedent/contracts';

export function wordsDigest({ text, path }: Lesson): string {
  return digest([text, path]);
}

/** A model's check is set aside once its lesson is reworded. One that was turned off stays off. */
export function checkOf(lesson: Lesson): Check | undefined {
  const { check } = lesson;
  const isOutdated = check?.written !== undefined && check.written.words !== wordsDigest(lesson);
  return isOutdated && check.status !== 'disabled' ? undefined : check;
}

/** Of two duplicates' checks, the higher stays: what people decided, and then what works. */
export function rankOf(lesson: Lesson): number {
  const check = checkOf(lesson);
  if (!check) return 0;
  return { refused: 1, waiting: 2, active: 3, disabled: 4 }[check.status] + (isByPerson(check) ? 4 : 0);
}

export function isByPerson(check: Check | undefined): boolean {
  return check !== undefined && check.source !== 'model' && check.status !== 'refused';
}

/** What a check says in its findings, for forgetting to blank. */
export function messagesOf(check: Check | undefined): string[] {
  const values = check?.rule.matchAll(/^(?:message|note):(.*(?:\n+[ \t].*)*)/gm) ?? [];
  return [...values].flatMap(([, value = '']) =>
    value.split('\n').map((line) => line.trim().replace(/^["']|["']$/g, '')),
  );
}
