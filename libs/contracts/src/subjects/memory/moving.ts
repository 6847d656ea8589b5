import { z } from 'zod';
import { Move, Moved, within } from '../../memory/requests.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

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

/** The first step of a move. `ids` are the originals, and `findingIds` the findings that have a verdict. */
export const CopyMemories = request(
  'memory.move.copy.v1',
  Move,
  Moved.extend({ ids: z.array(z.string()), findingIds: z.array(z.string()) }),
);

/** The last step of a move. */
export const DeleteOriginals = request(
  'memory.move.finish.v1',
  z.object({ from: Scope, ids: z.array(z.string()) }),
  Moved.pick({ notices: true }),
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
