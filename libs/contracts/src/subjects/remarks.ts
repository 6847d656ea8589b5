import { z } from 'zod';
import { FindingFacts, Usage } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** For each of people's comments on a pull request: whether it asks for a change, and which findings ask for the same. */
export const MatchRemarks = request(
  'reasoning.remarks.match.v1',
  z.object({
    scope: Scope,
    remarks: z.array(
      z.object({ text: z.string(), path: z.string().optional(), hunk: z.string().optional() }),
    ),
    findings: z.array(
      FindingFacts.pick({ id: true, path: true, quote: true, title: true, impact: true, fix: true }),
    ),
    costUsd: z.number(),
  }),
  z.object({
    /** In the order of `remarks`. Null where the model passed one over. */
    matches: z.array(z.object({ asksForChange: z.boolean(), findingIds: z.array(z.string()) }).nullable()),
    usage: Usage,
  }),
);
