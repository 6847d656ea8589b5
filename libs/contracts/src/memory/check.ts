import { z } from 'zod';
import { formatBytes, LIMITS } from '../limits.js';

/** An ast-grep rule file: one YAML document, or several. */
export const CheckRule = z
  .string('must be the text of an ast-grep rule')
  .max(LIMITS.checkBytes, `is over ${formatBytes(LIMITS.checkBytes)}, the limit for one check`);

/** Only an active check raises findings. One that is `waiting` has not yet been tried on a repository. */
export const CheckStatus = z.enum(['active', 'waiting', 'refused', 'disabled']);
export type CheckStatus = z.infer<typeof CheckStatus>;

/** The part of a lesson that code can enforce. */
export const Check = z.object({
  rule: CheckRule,
  status: CheckStatus,
  /** Why it has that status. It points at code, and quotes none. */
  reason: z.string(),
  /** Who answers for it: a model, a person, or the imported row that gave the lesson. */
  source: z.enum(['model', 'person', 'row']),
  /** Its findings that were rejected, since the last one that was accepted. */
  objections: z.array(z.string()),
  /** Its findings that got a verdict, oldest first. `objections` is worked out from them. */
  judged: z.array(z.string()).optional(),
  /** Set while rejections keep it off. It then still runs, so that what it finds is listed as withheld. */
  byRejections: z.boolean().optional(),
  /** Only for a model's. */
  written: z
    .object({
      /** A digest of the lesson's words. Once they change, the check no longer speaks for it. */
      words: z.string(),
      /** The memories whose code the model saw. */
      from: z.array(z.string()),
      /** The model's own example of code that breaks the lesson, where it saw none. */
      broken: z.string().optional(),
      /** That code as the model would have fixed it. */
      fixed: z.string(),
      /** Whether this is its second attempt, after which there is no other. */
      isRepair: z.boolean(),
    })
    .optional(),
});
export type Check = z.infer<typeof Check>;

/** What graph made of the rules that `checkedRows` found in a batch. */
export const CheckValidation = z.object({
  /** For each rule in order, its first mistake, or null. */
  problems: z.array(z.string().nullable()),
  /** Why they could not be validated. */
  failure: z.string().optional(),
});
export type CheckValidation = z.infer<typeof CheckValidation>;

/** Real code that the team objected to. */
export const Offence = z.object({
  /** Names it in a reason, such as "#412". */
  label: z.string(),
  path: z.string().optional(),
  /** A hunk, or plain lines. */
  code: z.string(),
  /** What a suggestion block would put in place of the lines that were commented on. */
  suggestion: z.string().optional(),
});
export type Offence = z.infer<typeof Offence>;

/** What a check matches in a repository as it stands. */
export const Survey = z.object({
  /** How many files were searched, of the `covered` that the check applies to. */
  files: z.int(),
  covered: z.int(),
  count: z.int(),
  /** The most matches that still count as quiet. */
  allowed: z.int(),
  /** The first few hundred. */
  matches: z.array(z.object({ path: z.string(), line: z.int(), text: z.string() })),
  /** Where it timed out or failed. */
  problems: z.array(z.string()),
});
export type Survey = z.infer<typeof Survey>;
