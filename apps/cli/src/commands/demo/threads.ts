import { digest, EXPORT_FORMAT, ExportRow, LessonKind, shelfOf, type MemoryKind } from '@precedent/contracts';
import { z } from 'zod';
import { rejectedFinding } from './rejected-finding.js';
import { sampleText } from './sample.js';

const Said = z.object({ author: z.string(), body: z.string() });

const SampleThread = z.object({
  pr: z.int(),
  date: z.iso.date(),
  path: z.string(),
  hunk: z.array(z.string()),
  comments: z.tuple([Said], Said),
  lesson: z.object({
    kind: LessonKind,
    title: z.string(),
    text: z.string(),
    reason: z.string(),
    path: z.string().optional(),
    /** A file in `checks`. */
    check: z.string().optional(),
  }),
});

const WRITTEN = 'Written for the sample.';

/** Each thread and its lesson, as rows of an export, which is the one form that ties a lesson to its thread. */
export async function sampleMemories(): Promise<ExportRow[]> {
  const threads = z.array(SampleThread).parse(JSON.parse(await sampleText('threads.json')));
  return [...(await Promise.all(threads.map(rowsOf))).flat(), rejectedFinding()];
}

async function rowsOf({
  pr,
  date,
  path,
  hunk,
  comments,
  lesson,
}: z.infer<typeof SampleThread>): Promise<ExportRow[]> {
  const idOf = (kind: MemoryKind): string => `${shelfOf(kind)}-${digest(['sample', pr], 16)}`;
  const at = `${date}T12:00:00.000Z`;
  // A rule is its proposer's. A decision or a rejection is that of whoever answered.
  const by = ((lesson.kind === 'rule' ? undefined : comments[1]) ?? comments[0]).author;
  const common = {
    ...{ format: EXPORT_FORMAT, pr, createdAt: at, status: 'active', distilled: true, objections: [] },
    code: hunk.join('\n'),
    history: [{ at, action: 'added', by: 'sample', reason: WRITTEN }],
  };
  const check = lesson.check && {
    rule: await sampleText('checks', lesson.check),
    ...{ status: 'active', reason: WRITTEN, source: 'row', objections: [] },
  };
  return [
    {
      ...common,
      id: idOf('thread'),
      kind: 'thread',
      path,
      comments,
      by: comments[0].author,
      lessons: [idOf(lesson.kind)],
    },
    {
      ...{ ...common, ...lesson, id: idOf(lesson.kind), by, check, lessons: [], wordedFrom: [] },
      ...(lesson.kind === 'rejection' && { reach: 'kind' }),
      evidence: [{ memoryId: idOf('thread'), pr, path, by, at }],
    },
  ].map((row) => ExportRow.parse(row));
}
