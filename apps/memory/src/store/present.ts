import {
  isLesson,
  type FindingFacts,
  type Memory,
  type MemoryRecord,
  type Rejection,
} from '@precedent/contracts';
import { checkOf } from './lesson-check.js';
import { shownReach } from './verdict-record.js';

const TITLE_LENGTH = 100;

/** Words a memory for a reader. Whose changes it is about is left out, as only operators may see that. */
export function present(scope: string, memory: MemoryRecord): Memory {
  const { id, kind, status, sourceId, path, code, pr, url, by, createdAt, replacedBy, lessons, history } =
    memory;
  const evidence = isLesson(memory) ? memory.evidence.map(({ author, ...rest }) => rest) : [];
  const origin = { id, scope, kind, status, sourceId, path, code, pr, url, by, createdAt };
  const check = isLesson(memory) ? checkOf(memory) : undefined;
  const missed = memory.kind === 'thread' ? memory.missed : undefined;
  return { ...origin, ...wordsOf(memory), missed, replacedBy, lessons, check, evidence, history };
}

export function isSecurityFinding({ category, source }: FindingFacts): boolean {
  return category === 'security' || source === 'secret';
}

type Words = Pick<Memory, 'title' | 'text' | 'reason' | 'reach' | 'findingId' | 'document'>;

function wordsOf(memory: MemoryRecord): Words {
  const title = memory.title ?? headline(memory.kind === 'thread' ? memory.comments[0]?.body : memory.text);
  switch (memory.kind) {
    case 'thread': {
      const said = memory.comments.map(({ author, body }) => (author ? `${author}: ${body}` : body));
      return { title, text: said.join('\n\n') };
    }
    case 'document':
      return { title, text: memory.text, document: memory.document };
    case 'change':
      return { title, text: memory.outcome ? `${memory.text}\nOutcome: ${memory.outcome}` : memory.text };
    case 'acceptance':
      return {
        title: `Accepted: ${title}`,
        text: memory.text,
        reason: memory.reason,
        findingId: memory.findingId,
      };
    case 'rejection': {
      const { reason, verdict } = memory;
      const reach = shownReach(memory);
      const text = rejectionText(memory);
      return { title: `Rejected: ${title}`, text, reason, reach, findingId: verdict?.finding.id };
    }
    default:
      return { title, text: memory.text, reason: memory.reason };
  }
}

function rejectionText({ text, reason, reach, verdict }: Rejection): string {
  const finding = verdict?.finding;
  const onlyHere =
    finding && isSecurityFinding(finding)
      ? 'It concerns security'
      : reach === 'once' && 'It was given for that once';
  return [
    finding
      ? `The team rejected this finding: ${finding.title}`
      : `The team rejected this suggestion: ${text}`,
    finding?.impact && `It claimed: ${finding.impact}`,
    reason && `Their reason: ${reason}`,
    onlyHere && `${onlyHere}, so the rejection holds only for that code.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The first line that is the writer's own, and not a quotation or a code fence. */
function headline(text = ''): string {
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
