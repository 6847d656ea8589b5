import { z } from 'zod';
import { ChangeRef } from '../../change.js';
import { Detection } from '../../detection.js';
import { Notices } from '../../memory/memory.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/**
 * Which of these paths are historically fragile, by the commits up to the change's base. Name a file as the base
 * has it. Only the fragile ones come back, the worst first. A patch has no history, and so none.
 */
export const AssessFragility = request(
  'graph.history.fragility.v1',
  z.object({
    scope: Scope,
    change: ChangeRef,
    paths: z.array(z.string()),
    useMemory: z.boolean().default(true),
    /** The version of the base's committed memory, whose incidents count too. */
    committed: z.string().optional(),
  }),
  z.object({ fragile: z.array(z.object({ path: z.string(), reasons: z.array(z.string()).min(1) })) }),
);

/** What git's past has to say about these files of a change. */
export const ConsultHistory = request(
  'graph.history.consult.v1',
  z.object({ scope: Scope, change: ChangeRef, paths: z.array(z.string()), touched: z.array(z.string()) }),
  z.object({
    detections: z.array(Detection),
    /** Usual partners that are not among the `touched`. */
    hints: z.array(z.object({ path: z.string(), text: z.string() })),
    notices: Notices,
  }),
);

/** One step of mining the commits up to a pinned tip that no earlier step has read. Repeat it until none is `left`. */
export const LearnHistory = request(
  'graph.history.learn.v1',
  z.object({ scope: Scope, change: ChangeRef, by: z.string().optional() }),
  z.object({
    /** The counts are of this step alone. */
    commits: z.int(),
    reverts: z.int(),
    fixes: z.int(),
    memories: z.int(),
    /** Commits that the clone does not hold in full. The next run tries them again. */
    unread: z.int(),
    left: z.int(),
    notices: Notices,
  }),
);
