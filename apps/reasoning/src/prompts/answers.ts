import { Category, Severity, Side } from '@precedent/contracts';
import { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from '../model/model.js';

/** Evidence comes before judgement, since a model writes the fields in order. */
const Fault = z.object({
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
});

const FaultOrConvention = Fault.extend({ convention: z.boolean(), letPass: z.int() });

/** For a near match, the model also says which of its earlier findings are fixed. */
export function findSchema(hasConventions: boolean, isNearMatch = false): JsonSchema {
  const findings = z.array(hasConventions ? FaultOrConvention : Fault);
  const resolved = isNearMatch ? { resolved: z.array(z.string()) } : {};
  return jsonSchemaOf(z.object({ findings, questions: z.array(z.string()), ...resolved }));
}

const anyCase = z.string().trim().toLowerCase();

// A server that enforces no schema lets a model write one value for a list, and a list of lines for a text.
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item));
const lines = listOf(z.string()).transform((each) => each.join('\n'));

const prose = (maxLength: number): z.ZodType<string> =>
  lines
    .transform((text) => text.trim())
    .transform((text) =>
      (text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text).toWellFormed(),
    );

/** A finding as the model wrote it. What is missing is left for grounding to judge. */
export const Draft = z.object({
  path: z.string(),
  side: anyCase.pipe(Side).catch('new'),
  line: z.coerce.number().catch(0),
  quote: lines.catch(''),
  category: anyCase.pipe(Category),
  severity: anyCase.pipe(Severity),
  title: prose(200)
    .catch('')
    .transform((title) => title.replace(/\s+/g, ' ')),
  impact: prose(2000).catch(''),
  fix: prose(2000).catch(''),
  suggestion: z.string().max(8000).optional().catch(undefined),
  ambiguous: z.union([z.boolean(), z.stringbool()]).catch(false),
  convention: z.union([z.boolean(), z.stringbool()]).catch(false),
  /** For a convention, the chance in 100 that the team would merge the code with nobody remarking on it. */
  letPass: z.coerce.number().optional().catch(undefined),
  citations: listOf(z.string().catch('')).transform((labels) =>
    labels.flatMap((label) => label.split(/\s*,\s*/)),
  ),
});
export type Draft = z.infer<typeof Draft>;

const Question = z
  .union([z.string(), z.object({ question: z.string() }).transform(({ question }) => question)])
  .transform((text) => prose(1000).parse(text))
  .transform((text) => (/^(none|n\/a|no questions)\.?$/i.test(text) ? '' : text));

/** One malformed finding or question comes out as undefined, and does not cost the others. */
export const FindAnswer = z.object({
  findings: z.array(Draft.optional().catch(undefined)),
  questions: listOf(Question.optional().catch(undefined)),
  resolved: listOf(z.string().catch('')),
});

export const RefuteAnswer = z.object({
  refuted: z.array(z.object({ finding: z.string(), reason: z.string() })),
});

export const REFUTE_SCHEMA = jsonSchemaOf(RefuteAnswer);
