import { LessonKind, type Memory } from '@precedent/contracts';

/** Those that hold every word: lessons before material, a match in the title before any other, then the newest. */
export function holdingWords(memories: readonly Memory[], text: string): Memory[] {
  const words = text.toLowerCase().split(/\s+/);
  const holds = (...parts: (string | undefined)[]): boolean => {
    const said = parts.join('\n').toLowerCase();
    return words.every((word) => said.includes(word));
  };
  const rank = ({ kind, title }: Memory): number =>
    2 * Number(LessonKind.safeParse(kind).success) + Number(holds(title));
  return memories
    .filter(({ id, sourceId, title, text: body, reason, path }) =>
      holds(id, sourceId, title, body, reason, path),
    )
    .sort((a, b) => rank(b) - rank(a) || b.createdAt.localeCompare(a.createdAt));
}

/** With no `status`, all but those that were merged into another, as in a list. */
export function isWanted(
  memory: Memory,
  { kind, status }: Partial<Pick<Memory, 'kind' | 'status'>>,
): boolean {
  return (!kind || memory.kind === kind) && (status ? memory.status === status : memory.status !== 'merged');
}
