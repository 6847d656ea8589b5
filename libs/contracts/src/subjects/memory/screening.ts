import { z } from 'zod';
import { Notices } from '../../memory/memory.js';
import { FindingFacts } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** Which of these findings the team has rejected. */
export const ScreenFindings = request(
  'memory.findings.screen.v1',
  z.object({ scope: Scope, findings: z.array(FindingFacts) }),
  z.object({
    withheld: z.array(z.object({ findingId: z.string(), reason: z.string(), memoryId: z.string() })),
    notices: Notices,
  }),
);

const Wording = FindingFacts.pick({ title: true, impact: true, fix: true });

/** Whether two findings on the same code describe one issue. Reads no memory. */
export const CompareFindings = request(
  'memory.findings.compare.v1',
  z.object({ pairs: z.array(z.tuple([Wording, Wording])) }),
  z.object({ results: z.array(z.object({ same: z.boolean(), similarity: z.number() })) }),
);
