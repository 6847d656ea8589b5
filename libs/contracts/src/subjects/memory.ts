import { z } from 'zod';
import { Diagnosis } from '../health.js';
import { RecalledMemory, RecallQuery } from '../memory.js';
import { FindingFacts } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** Says where memory did less than it could, such as keyword search alone. */
const notices = z.array(z.string());

/** The best memories for each query, best first. */
export const Recall = request(
  'memory.recall.v1',
  z.object({ scope: Scope, queries: z.array(RecallQuery), limit: z.int().min(1).max(100) }),
  z.object({ results: z.array(z.object({ id: z.string(), memories: z.array(RecalledMemory) })), notices }),
);

/** Which of these findings the team has rejected. */
export const ScreenFindings = request(
  'memory.findings.screen.v1',
  z.object({ scope: Scope, findings: z.array(FindingFacts) }),
  z.object({
    withheld: z.array(z.object({ findingId: z.string(), reason: z.string(), memoryId: z.string() })),
    notices,
  }),
);

const Wording = FindingFacts.pick({ title: true, impact: true, fix: true });

/** Whether two findings on the same code describe one issue. Reads no memory. */
export const CompareFindings = request(
  'memory.findings.compare.v1',
  z.object({ pairs: z.array(z.tuple([Wording, Wording])) }),
  z.object({ results: z.array(z.object({ same: z.boolean(), similarity: z.number() })) }),
);

export const DiagnoseMemory = request('memory.diagnose.v1', z.object({}), z.array(Diagnosis));
