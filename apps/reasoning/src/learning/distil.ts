import {
  LessonDoubt,
  LessonKind,
  type DistilledLesson,
  type DistilLessons,
  type InputOf,
  type KnownLesson,
  type Material,
} from '@precedent/contracts';
import { z } from 'zod';
import type { Question } from '../model/conversation.js';
import { jsonSchemaOf } from '../model/model.js';
import { section } from '../prompts/briefing.js';
import { DISTIL_PROMPT } from '../prompts/system-prompts.js';
import { fence, memoryBody } from '../prompts/untrusted.js';
import { Optional, wordingOf } from './wording.js';

/** The first member makes an ordinary lesson. */
const DoubtOrNone = z.enum(['none', ...LessonDoubt.options]);

const Asked = z.object({
  sources: z.array(z.string()),
  supports: z.string().nullable(),
  kind: LessonKind,
  title: z.string(),
  text: z.string(),
  reason: z.string().nullable(),
  path: z.string().nullable(),
  helper: z.string().nullable(),
  needsJudgement: z.boolean(),
  doubt: DoubtOrNone,
});

const Written = z.object({
  sources: z.array(z.string()),
  supports: Optional,
  kind: LessonKind.default('rule'),
  title: Optional,
  text: Optional,
  reason: Optional,
  path: Optional,
  helper: Optional,
  needsJudgement: z.boolean().nullish(),
  doubt: DoubtOrNone.or(z.literal('')).nullish(),
});
type Written = z.infer<typeof Written>;

const SCHEMA = jsonSchemaOf(z.object({ lessons: z.array(Asked) }));

type Given = Pick<InputOf<typeof DistilLessons>, 'mission' | 'material' | 'known'>;

export function distilQuestion(given: Given): Question<DistilledLesson[]> {
  return {
    system: DISTIL_PROMPT,
    text: [
      section("The team's mission", [given.mission]),
      section('The known lessons', given.known.map(showKnown)),
      section('The material', given.material.map(showMaterial)),
    ]
      .filter(Boolean)
      .join('\n\n'),
    schema: SCHEMA,
    answer: z
      .object({ lessons: z.array(Written) })
      .transform(({ lessons }) => lessons.flatMap((lesson) => grounded(lesson, given) ?? [])),
  };
}

function showKnown(lesson: KnownLesson, at: number): string {
  const { kind, path, status, isRewordable } = lesson;
  const wording = isRewordable ? undefined : 'fixed';
  return fence({ lesson: `L${at + 1}`, kind, path, status, wording }, memoryBody(lesson));
}

function showMaterial(material: Material, at: number): string {
  const { kind, path, pr, createdAt, merged, missed, codeBefore, codeAfter } = material;
  const facts = { merged: merged?.toString(), missed: missed ? 'true' : undefined };
  const body = [
    memoryBody(material),
    codeBefore && `The whole function then:\n${codeBefore}`,
    codeAfter && (codeAfter === codeBefore ? 'It was left unchanged.' : `What it became:\n${codeAfter}`),
  ];
  return fence(
    { memory: `M${at + 1}`, kind, path, pr, date: createdAt.slice(0, 10), ...facts },
    body.filter(Boolean).join('\n'),
  );
}

function labelled<T>(list: readonly T[], letter: string, label = ''): T | undefined {
  return list[Number(new RegExp(`^\\[?${letter}(\\d+)\\]?$`, 'i').exec(label.trim())?.[1]) - 1];
}

/** A lesson needs a source that was supplied, and keeps its path and its helper only if what it came from names them. */
function grounded(written: Written, { material, known }: Given): DistilledLesson | undefined {
  const { kind, path, helper, doubt } = written;
  const sources = [...new Set(written.sources.flatMap((label) => labelled(material, 'M', label) ?? []))];
  const supported = kind === 'rejection' ? undefined : labelled(known, 'L', written.supports);
  const wording = wordingOf(written) ?? (supported && { title: '', text: '' });
  if (sources.length === 0 || !wording) return undefined;

  const origins = supported ? [...sources, supported] : sources;
  const isPathNamed =
    path && origins.some((origin) => origin.path?.startsWith(path) === true || origin.text.includes(path));
  const texts = [...origins.map(({ text }) => text), ...sources.map(({ codeAfter }) => codeAfter)];
  const isHelperNamed =
    helper && wording.text.includes(helper) && texts.some((text) => text?.includes(helper));
  return {
    kind,
    ...wording,
    path: isPathNamed ? path : undefined,
    helper: isHelperNamed && kind !== 'rejection' ? helper : undefined,
    needsJudgement: written.needsJudgement ? true : undefined,
    doubt: LessonDoubt.safeParse(doubt).data,
    supports: supported && { id: supported.id, version: supported.version },
    sources: sources.map(({ id }) => id),
  };
}
