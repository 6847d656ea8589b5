import { z } from 'zod';
import { ChangeRef } from '../../change.js';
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
  }),
  z.object({ fragile: z.array(z.object({ path: z.string(), reasons: z.array(z.string()).min(1) })) }),
);
