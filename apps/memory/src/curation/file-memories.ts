import { pathMatcher } from '@precedent/config';
import type { MemoryRecord } from '@precedent/contracts';
import { wholeOf } from '../store/ids.js';

type About = Record<'memories' | 'reverts' | 'fixes', MemoryRecord[]>;

/** The active memories that name a file, newest first, with those that were mined from git set apart. */
export function aboutFile(all: readonly MemoryRecord[], file: string): About {
  const named = all
    .filter((memory) => memory.status === 'active' && names(memory, file))
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  const wholes = [...Map.groupBy(named, wholeOf).values()].flatMap((units) => units.slice(0, 1));
  const {
    memories = [],
    reverts = [],
    fixes = [],
  } = Object.groupBy(wholes, ({ sourceId = '' }) => {
    if (sourceId.startsWith('git:revert:')) return 'reverts';
    return sourceId.startsWith('git:fix:') ? 'fixes' : 'memories';
  });
  return { memories, reverts, fixes };
}

/** Only a lesson's path can be a folder or a glob. Any other memory names the files that it came from. */
function names(memory: MemoryRecord, file: string): boolean {
  if (memory.path === file) return true;
  if (memory.kind === 'change') return memory.otherPaths?.includes(file) ?? false;
  if (!('evidence' in memory)) return false;
  if (memory.evidence.some(({ path }) => path === file)) return true;
  const isOfFinding = memory.kind === 'rejection' && memory.verdict !== undefined;
  return memory.path !== undefined && !isOfFinding && pathMatcher([memory.path])(file);
}
