import { z } from 'zod';
import { Notices, RecallQuery } from '../../memory/memory.js';
import { FindingOutcome } from '../../memory/record.js';
import { Rulebook } from '../../rulebook.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** The active lessons that apply to some paths, whole: the scope's own, its organisation's, and those shared with it. */
export const GetLessons = request(
  'memory.lessons.get.v1',
  z.object({
    scope: Scope,
    /** Empty for every lesson. */
    paths: z.array(z.string()),
    /** The files that the review reads for itself. A lesson that rests on them alone may be stale. */
    ruleFiles: z.array(z.string()).default([]),
    /** As `ruleTokens` counts them. */
    budgetTokens: z.int().min(0),
    /** Searched for only when the lessons are over the budget, to pick among them. */
    queries: z.array(RecallQuery).default([]),
    /** The repository's `ignore` patterns. A lesson that quotes such a file is left out. */
    ignore: z.array(z.string()).default([]),
  }),
  Rulebook,
);

/** What became of a pull request's findings by the time it merged. Safe to repeat. */
export const RecordOutcomes = request(
  'memory.outcomes.record.v1',
  z.object({
    scope: Scope,
    pr: z.int(),
    url: z.string().optional(),
    findings: z.array(
      FindingOutcome.pick({ findingId: true, outcome: true }).extend({
        /** Ids that name no stored memory, such as those of rule files, are passed over. */
        citedMemoryIds: z.array(z.string()),
      }),
    ),
  }),
  z.object({
    /** The ids of the cited memories that were now ignored once too often. */
    retired: z.array(z.string()),
    notices: Notices,
  }),
);
