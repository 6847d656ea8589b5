import { z } from 'zod';
import { ChangeRef, FileEntry } from '../../change.js';
import { Notices } from '../../memory/memory.js';
import { CallSite, Impact } from '../../review.js';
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
  }),
);
