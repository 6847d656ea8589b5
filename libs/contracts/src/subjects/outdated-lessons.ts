// Retires the lessons whose code is gone. Memory says what its lessons name, and the gateway what became of that.
import { z } from 'zod';
import { RepositorySource } from '../change.js';
import { CodeFates } from '../code-fates.js';
import { Notices } from '../memory/memory.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** The files, folders and patterns that lessons are confined to, and the helpers that they tell people to use. */
const NamedCode = z.object({ paths: z.array(z.string()), helpers: z.array(z.string()) });

const Changed = z.object({ retired: z.int(), moved: z.int(), restored: z.int(), notices: Notices });

export const RetireOutdatedLessons = request(
  'workflow.lessons.retire-outdated.v1',
  z.object({ scope: Scope, from: RepositorySource }),
  Changed,
);

export const ListNamedCode = request('memory.named-code.list.v1', z.object({ scope: Scope }), NamedCode);

/** Looks at the default branch, whatever is checked out. */
export const TraceCode = request(
  'gateway.code.trace.v1',
  NamedCode.extend({ from: RepositorySource }),
  CodeFates,
);

export const StoreCodeFates = request(
  'memory.code-fates.store.v1',
  CodeFates.extend({ scope: Scope }),
  Changed,
);
