import { z } from 'zod';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** The scopes that the caller may use. Absent for all. */
const within = z.array(z.string()).optional();

/** Notes the scope that a checkout has now, and answers with the scopes where it may have left its memory. */
export const FindLeftMemory = request(
  'memory.left.find.v1',
  z.object({
    scope: Scope,
    checkout: z.string().max(64),
    /** The scope that it would have with no remote. */
    localScope: Scope,
    /** The scopes that were last reviewed in its folder, whichever repository was there. */
    folderScopes: z.array(Scope).max(100).default([]),
    within,
  }),
  z.object({ left: z.array(z.object({ scope: Scope, memories: z.int(), mayMove: z.boolean() })) }),
);

/** Moves all of one scope's memory into another. With `decline` it stays, and is no longer offered. */
export const MoveMemory = request(
  'memory.move.v1',
  z.object({ from: Scope, scope: Scope, decline: z.boolean().default(false), within }),
  z.object({ moved: z.int(), notices: z.array(z.string()) }),
);

/** Later verdicts on a scope's findings go to `to`, where those of `findingIds` keep their ids. */
export const MoveFindings = request(
  'reasoning.findings.move.v1',
  z.object({ from: Scope, to: Scope, findingIds: z.array(z.string()) }),
  z.object({}),
);

/** Gives `to` the reverts and fixes that were mined for `from`, unless it has its own. */
export const CopyHistory = request(
  'graph.history.copy.v1',
  z.object({ from: Scope, to: Scope }),
  z.object({}),
);
