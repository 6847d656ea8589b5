import { digest, FindingFacts, Memory, ThreadComment } from '@precedent/contracts';
import { z } from 'zod';

const TITLE_LENGTH = 100;

const Origin = Memory.pick({ id: true, scope: true, by: true, createdAt: true });

const Lesson = Origin.extend({
  ...Memory.pick({ sourceId: true, path: true, code: true, pr: true, url: true }).shape,
  title: z.string().optional(),
});

const Rejection = Origin.extend({
  kind: z.literal('rejection'),
  reviewId: z.string(),
  finding: FindingFacts,
  /** Every version of the code on which the finding was rejected. */
  codeHashes: z.array(z.string()),
  reason: z.string().optional(),
});
export type Rejection = z.infer<typeof Rejection>;

/** A memory keeps its material as it came, with who said each part. `present` words it for a reader. */
export const StoredMemory = z.discriminatedUnion('kind', [
  Lesson.extend({ kind: z.literal('rule'), text: z.string() }),
  Lesson.extend({ kind: z.literal('thread'), comments: z.array(ThreadComment) }),
  Rejection,
]);
export type StoredMemory = z.infer<typeof StoredMemory>;

/** What a memory should become, given what it is. Pure, since it may be applied more than once. */
export interface Draft {
  readonly id: string;
  apply(current: StoredMemory | undefined): StoredMemory;
}

// An id comes from what the memory is of, so storing something twice lands on one record.
// Its prefix shelves rejections apart, as every review lists them.

export const REJECTION_SHELF = 'r';

export function lessonId(scope: string, identity: readonly unknown[]): string {
  return `m-${digest([scope, ...identity], 16)}`;
}

export function rejectionId(scope: string, findingId: string): string {
  return `${REJECTION_SHELF}-${digest([scope, findingId], 16)}`;
}

export function shelfOf(id: string): string {
  return id.charAt(0);
}

/** Parsing puts the fields in one order. */
export function isUnchanged(current: StoredMemory, next: StoredMemory): boolean {
  return JSON.stringify(current) === JSON.stringify(StoredMemory.parse(next));
}

export function present(memory: StoredMemory): Memory {
  switch (memory.kind) {
    case 'rule':
      return { ...memory, title: memory.title ?? headline(memory.text) };
    case 'thread': {
      const { comments, ...rest } = memory;
      return {
        ...rest,
        title: memory.title ?? headline(comments[0]?.body ?? ''),
        text: comments.map(({ author, body }) => [author, body].filter(Boolean).join(': ')).join('\n\n'),
      };
    }
    case 'rejection': {
      const { finding, reviewId, codeHashes, reason, ...rest } = memory;
      return {
        ...rest,
        findingId: finding.id,
        title: `Rejected: ${finding.title}`,
        text: rejectionText(memory),
        path: finding.path,
        code: finding.quote,
      };
    }
  }
}

export function isSecurityFinding({ category, source }: FindingFacts): boolean {
  return category === 'security' || source === 'secret';
}

function rejectionText({ finding, reason }: Rejection): string {
  return [
    `The team rejected this finding: ${finding.title}`,
    finding.impact && `It claimed: ${finding.impact}`,
    reason && `Their reason: ${reason}`,
    isSecurityFinding(finding) && 'It concerns security, so the rejection holds only for that exact code.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** The first line that is the writer's own, and not a quotation or a code fence. */
function headline(text: string): string {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const line = lines.find((candidate) => !/^(>|```)/.test(candidate)) ?? lines[0] ?? '';
  const characters = Array.from(line);
  if (characters.length <= TITLE_LENGTH) return line;
  const start = characters.slice(0, TITLE_LENGTH).join('');
  return `${start.replace(/\s+\S{0,20}$/, '')}…`;
}
