import { z } from 'zod';
import { AuthorPattern, ScopeSettings } from '../../memory/memory.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

const person = z.string().regex(/[^\s@]/, 'must name somebody');

/** Changes what is given, and answers with all of the settings. An empty mission restores the default. */
export const ConfigureScope = request(
  'memory.scope.configure.v1',
  z.object({
    scope: Scope,
    visibility: ScopeSettings.shape.visibility.optional(),
    mission: z.string().max(8000, 'must be 8,000 characters or fewer').optional(),
    optIn: person.optional(),
    optOut: person.optional(),
  }),
  ScopeSettings,
);

/** For operators only. */
export const ListAuthorPatterns = request(
  'memory.patterns.list.v1',
  z.object({ scope: Scope }),
  z.array(AuthorPattern),
);
