import { z } from 'zod';
import { ChangeRef } from '../../change.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** A name that one file takes from another. */
const ImportedName = z.object({
  /** As the code that uses it spells it, such as `money.round`. */
  name: z.string(),
  /** The file that defines it, past any that only export it again. */
  path: z.string(),
  /** What that file calls it. Empty where all of the file is meant. */
  symbols: z.array(z.string()),
});
export type ImportedName = z.infer<typeof ImportedName>;

/** The names that `path` takes from other files of the repository, at head. */
export const ListImportedNames = request(
  'graph.imported-names.list.v1',
  z.object({ scope: Scope, change: ChangeRef, path: z.string() }),
  z.object({ names: z.array(ImportedName) }),
);
