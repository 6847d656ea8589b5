import { z } from 'zod';
import { Notices } from '../../memory/memory.js';
import { Playbook } from '../../memory/playbook.js';
import { Citation, Usage } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** `people` adds the author patterns, which are for operators only. */
export const GetPlaybook = request(
  'memory.playbook.get.v1',
  z.object({ scope: Scope, people: z.boolean().default(false) }),
  Playbook,
);

export const AskPlaybook = request(
  'memory.playbook.ask.v1',
  z.object({
    scope: Scope,
    question: z.string().regex(/\S/, 'must not be empty').max(4000, 'must be 4,000 characters or fewer'),
    useModel: z.boolean().default(true),
    /** The repository's `ignore` patterns. By default, those of the scope's own repository. */
    ignore: z.array(z.string()).optional(),
  }),
  z.object({
    /** Null when no model answered, or when nothing that it said could be checked. */
    answer: z.string().nullable(),
    model: z.string().nullable(),
    /** Numbered from 1 in the answer. Each quote is in its memory. With no answer, the closest memories. */
    citations: z.array(Citation.extend({ quote: z.string() })),
    usage: Usage,
    notices: Notices,
  }),
);
