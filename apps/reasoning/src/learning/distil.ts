import { LessonKind, type DistilledLesson, type Memory } from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { DISTIL_PROMPT } from '../prompts/system-prompts.js';
import { showMemories } from '../prompts/untrusted.js';
import { MemoryLabels } from '../recall/precedents.js';

/** A longer answer is a copy of the material, and no lesson. */
const MAX_TEXT = 2000;

const Written = z.object({
  sources: z.array(z.string()),
  kind: LessonKind,
  title: z.string(),
  text: z.string(),
  reason: z.string().nullish(),
  path: z.string().nullish(),
});
type Written = z.infer<typeof Written>;

const SCHEMA = jsonSchemaOf(
  z.object({
    lessons: z.array(Written.extend({ reason: z.string().nullable(), path: z.string().nullable() })),
  }),
);

export function distilQuestion(mission: string, material: readonly Memory[]): Question<DistilledLesson[]> {
  const labels = new MemoryLabels();
  return {
    system: DISTIL_PROMPT,
    text: [
      section("The team's mission", [mission]),
      section('The material', showMemories(material, labels)),
    ].join('\n\n'),
    schema: SCHEMA,
    answer: z
      .object({ lessons: z.array(Written) })
      .transform(({ lessons }) => lessons.flatMap((lesson) => grounded(lesson, labels) ?? [])),
  };
}

/** A lesson needs a source that was supplied, and keeps its path only if a source names it. */
function grounded(written: Written, labels: MemoryLabels): DistilledLesson | undefined {
  const sources = [...new Set(written.sources.flatMap((label) => labels.resolve(label) ?? []))];
  const [text, reason, path] = [written.text, written.reason, written.path].map((field) =>
    field?.trim() ? field.trim().toWellFormed() : undefined,
  );
  if (sources.length === 0 || !text || text.length + (reason?.length ?? 0) > MAX_TEXT) return undefined;
  const isNamed =
    path && sources.some((source) => source.path?.startsWith(path) === true || source.text.includes(path));
  return {
    kind: written.kind,
    title: (written.title.trim() || text).replace(/\s+/g, ' ').slice(0, 200).toWellFormed(),
    text,
    reason,
    path: isNamed ? path : undefined,
    sources: sources.map(({ id }) => id),
  };
}
