import { z } from 'zod';
import { ChangeRef, FileEntry } from '../../change.js';
import { Notices } from '../../memory/memory.js';
import { CallSite, Impact, ImpactNode } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** What a change imports, and all that is downstream of it. `flags` is left at 0, for reasoning to fill in. */
export const AssessImpact = request(
  'graph.impact.assess.v1',
  z.object({
    scope: Scope,
    change: ChangeRef,
    /** The change's files, where they fit a message. Otherwise the gateway is asked. */
    files: z.array(FileEntry).optional(),
    useMemory: z.boolean(),
    /** The version of the base's committed memory, whose incidents count too. */
    committed: z.string().optional(),
    withCallSites: z.boolean(),
  }),
  z.object({
    impact: Impact,
    callSites: z.array(CallSite),
    /** How many blobs were not in the cache. */
    parsed: z.int(),
    notices: Notices,
  }),
);

/** The files that import `path` directly at head, also where the change deletes it. */
export const ListImporters = request(
  'graph.importers.list.v1',
  z.object({ scope: Scope, change: ChangeRef, path: z.string(), limit: z.int().min(1) }),
  z.object({
    importers: z.array(
      z.object({
        path: z.string(),
        line: z.int().optional(),
        /** Empty where it takes the module whole. */
        names: z.array(z.string()),
        reExports: z.boolean(),
      }),
    ),
    total: z.int(),
    /** Sentences that say whose imports are not known, and so where there may be more importers. */
    unseen: z.array(z.string()),
  }),
);

/** Red where history finds the file fragile, and otherwise green. Whether the change reaches it is not judged. */
const Neighbour = ImpactNode.pick({ path: true, risk: true, reasons: true });
export type Neighbour = z.infer<typeof Neighbour>;

/** The files that `path` imports at head and those that import it: up to `limit` of each, the fragile first. */
export const ListNeighbours = request(
  'graph.neighbours.list.v1',
  z.object({ scope: Scope, change: ChangeRef, path: z.string(), limit: z.int().min(1).max(1000) }),
  z.object({
    imports: z.array(Neighbour),
    importers: z.array(Neighbour),
    totals: z.object({ imports: z.int(), importers: z.int() }),
    notices: Notices,
  }),
);
