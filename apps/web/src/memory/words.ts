import type {
  Evidence,
  HistoryEntry,
  LessonKind,
  Memory,
  MemoryKind,
  MemoryStatus,
} from '@precedent/contracts';

export const LESSON_KINDS: Record<LessonKind, string> = {
  rule: 'Rule',
  decision: 'Decision',
  bug: 'Recurring bug',
  incident: 'Incident',
  rejection: 'Rejection',
};

export const KINDS: Record<MemoryKind, string> = {
  ...LESSON_KINDS,
  thread: 'Thread',
  document: 'Document',
  change: 'Past change',
  acceptance: 'Accepted finding',
};

export const STATUSES: Record<MemoryStatus, string> = {
  active: 'Active',
  retired: 'Retired',
  proposed: 'Proposed',
  superseded: 'Superseded',
  merged: 'Merged',
};

export const ACTIONS: Record<HistoryEntry['action'], string> = {
  added: 'Added',
  edited: 'Edited',
  approved: 'Approved',
  dismissed: 'Dismissed',
  confirmed: 'Confirmed',
  questioned: 'Questioned',
  merged: 'Merged',
  superseded: 'Superseded',
  retired: 'Retired',
  restored: 'Restored',
  shared: 'Shared',
  unshared: 'No longer shared',
  redacted: 'Redacted',
  'check-written': 'Check written',
  'check-enabled': 'Check turned on',
  'check-refused': 'Check refused',
  'check-questioned': 'Check questioned',
  'check-disabled': 'Check turned off',
};

export function isKeyOf<K extends string>(names: Record<K, string>, value: string): value is K {
  return Object.hasOwn(names, value);
}

export function optionsOf<K extends string>(names: Record<K, string>): { value: K; label: string }[] {
  return Object.keys(names).flatMap((value) => (isKeyOf(names, value) ? { value, label: names[value] } : []));
}

const OUTCOME = '\nOutcome: ';

/** A memory's words with nothing said twice: a title is often the start of the text, and a rejection's text repeats the rest. */
export function wordsOf({ kind, title, text, reason }: Pick<Memory, 'kind' | 'title' | 'text' | 'reason'>): {
  heading: string;
  body: string;
  outcome?: string;
} {
  const outcomeAt = kind === 'change' ? text.lastIndexOf(OUTCOME) : -1;
  if (outcomeAt >= 0)
    return {
      ...wordsOf({ kind: 'document', title, text: text.slice(0, outcomeAt) }),
      outcome: text.slice(outcomeAt + OUTCOME.length),
    };
  if (kind === 'rejection') {
    const heading = title.replace(/^Rejected: /, '');
    const said = (reason ? text.replace(`\nTheir reason: ${reason}`, '') : text).replace(
      /^The team rejected this \w+: /,
      '',
    );
    return {
      heading,
      body: `${said}\n`.startsWith(`${heading}\n`) ? said.slice(heading.length).trim() : said,
    };
  }
  if (`${text}\n`.startsWith(`${title}\n`)) return { heading: title, body: text.slice(title.length).trim() };
  const isCut = title.endsWith('…') && text.startsWith(title.slice(0, -1).trimEnd());
  return isCut && text.length <= 280 && !text.includes('\n')
    ? { heading: text, body: '' }
    : { heading: title, body: text };
}

/** What to call the place where something was said. */
export function placeOf({
  pr,
  path,
  url,
  findingId,
}: Pick<Evidence, 'pr' | 'path' | 'url' | 'findingId'>): string | undefined {
  if (pr !== undefined) return `#${pr}`;
  if (findingId !== undefined) return 'A finding';
  return path ?? (url === undefined ? undefined : 'Source');
}

export type Block = { kind: 'code'; text: string; language: string } | { kind: 'prose'; text: string };

/** Paragraphs and fenced code. A fence that is never closed runs to the end, as in Markdown. */
export function blocksOf(text: string): Block[] {
  const parts = text
    .replaceAll('\r\n', '\n')
    .split(/^```([\w+#-]*)[^\n`]*\n([\s\S]*?)(?:^```[ \t]*$|(?![\s\S]))/m);
  return parts.flatMap((part, at): Block[] => {
    if (at % 3 === 1) return [];
    if (at % 3 === 2) return [{ kind: 'code', text: part, language: parts[at - 1] ?? '' }];
    return part
      .split(/\n{2,}/)
      .flatMap((paragraph) => (paragraph.trim() ? { kind: 'prose', text: paragraph.trim() } : []));
  });
}
