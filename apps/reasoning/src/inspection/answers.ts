import { Category, Severity, Side } from '@precedent/contracts';
import { z } from 'zod';
import { jsonSchemaOf } from '../model/model.js';

/** Evidence comes before judgement, since a model writes the fields in order. */
export const FIND_SCHEMA = jsonSchemaOf(
  z.object({
    findings: z.array(
      z.object({
        path: z.string(),
        side: Side,
        line: z.int(),
        quote: z.string(),
        category: Category,
        severity: Severity,
        title: z.string(),
        impact: z.string(),
        fix: z.string(),
        suggestion: z.string().nullable(),
        ambiguous: z.boolean(),
        citations: z.array(z.string()),
      }),
    ),
    questions: z.array(z.string()),
  }),
);

const anyCase = z.string().trim().toLowerCase();
const prose = (maxLength: number): z.ZodType<string> =>
  z
    .string()
    .catch('')
    .transform((text) => text.trim())
    .transform((text) =>
      (text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text).toWellFormed(),
    );

/** A finding as the model wrote it. What is missing is left for grounding to judge. */
export const Draft = z.object({
  path: z.string(),
  side: anyCase.pipe(Side).catch('new'),
  line: z.coerce.number().catch(0),
  quote: z.string().catch(''),
  category: anyCase.pipe(Category),
  severity: anyCase.pipe(Severity),
  title: prose(200).transform((title) => title.replace(/\s+/g, ' ')),
  impact: prose(2000),
  fix: prose(2000),
  suggestion: z.string().max(8000).optional().catch(undefined),
  ambiguous: z.boolean().catch(false),
  citations: z.array(z.string().catch('')).catch([]),
});
export type Draft = z.infer<typeof Draft>;

/** One malformed finding comes out as undefined, and does not cost the others. */
export const FindAnswer = z.object({
  findings: z.array(Draft.optional().catch(undefined)),
  questions: z.array(prose(1000)).catch([]),
});

export const RefuteAnswer = z.object({
  refuted: z.array(z.object({ finding: z.string(), reason: z.string() })),
});

export const REFUTE_SCHEMA = jsonSchemaOf(RefuteAnswer);
