import type { PatchFile, Section } from '../patch/patch.js';
import { isWholeWhereItMustBe } from '../patch/read-section.js';
import { composeEdits, toEdits, toHunks, type Edit } from './edits.js';
import { historiesOf } from './histories.js';

/** A section that does not follow from those before it. */
interface Conflict {
  conflict: Section;
}

/** The net effect of commits, given oldest first. A file that ends as it began drops out. */
export function composeSeries(commits: readonly (readonly Section[])[]): { files: PatchFile[] } | Conflict {
  const byPath = new Map<string, Section>();
  for (const history of historiesOf(commits)) {
    const net = composeHistory(history);
    if (!net) continue;
    if ('conflict' in net) return net;
    const rival = byPath.get(net.path);
    const merged = rival ? underOneName(rival, net) : net;
    if (!merged) byPath.delete(net.path);
    else if ('conflict' in merged) return merged;
    else byPath.set(net.path, merged);
  }
  return { files: [...byPath.values()].map(toPatchFile) };
}

/** Two files can end with one path only if the series deletes one and gives its name to the other. */
function underOneName(one: Section, other: Section): Section | Conflict | undefined {
  const [deleted, kept] = one.change === 'deleted' ? [one, other] : [other, one];
  if (deleted.change !== 'deleted' || kept.change === 'deleted') return { conflict: other };
  return kept.change === 'added' ? composeHistory([deleted, kept]) : kept;
}

function composeHistory(history: readonly Section[]): Section | Conflict | undefined {
  const [first] = history;
  const last = history.at(-1);
  if (!first || !last || first === last) return first;
  const conflict = history.find((section, index) => !follows(section, history[index - 1]));
  if (conflict) return { conflict };

  const identity = netIdentity(history, first, last);
  if (!identity) return undefined;
  const binary = history.some((section) => section.binary);
  const edits = binary ? [] : composeAll(history);
  if ('conflict' in edits) return edits;
  const net: Section = {
    ...identity,
    line: last.line,
    binary,
    oldMode: history.find(({ oldMode }) => oldMode)?.oldMode,
    newMode: history.findLast(({ newMode }) => newMode)?.newMode,
    hunks: toHunks(edits),
  };
  if (!isWholeWhereItMustBe(net)) return { conflict: last };
  const unchanged =
    net.change === 'modified' && !binary && net.hunks.length === 0 && net.oldMode === net.newMode;
  return unchanged ? undefined : net;
}

function follows(section: Section, previous: Section | undefined): boolean {
  if (!previous) return true;
  if ((previous.change === 'deleted') !== (section.change === 'added')) return false;
  const { newBlob = '' } = previous;
  const { oldBlob = '' } = section;
  return newBlob.startsWith(oldBlob) || oldBlob.startsWith(newBlob);
}

function netIdentity(
  history: readonly Section[],
  first: Section,
  last: Section,
): Pick<Section, 'path' | 'oldPath' | 'change'> | undefined {
  const origin = first.oldPath ?? first.path;
  const { path } = last;
  const copied = history.some(({ change }) => change === 'copied');
  if (last.change === 'deleted')
    return first.change === 'added' || copied ? undefined : { path: origin, change: 'deleted' };
  if (first.change === 'added') return { path, change: 'added' };
  return origin === path
    ? { path, change: 'modified' }
    : { path, oldPath: origin, change: copied ? 'copied' : 'renamed' };
}

/** By halves, so that a long series does not go over its first commit once for every later one. */
function composeAll(history: readonly Section[]): Edit[] | Conflict {
  const middle = history.length >> 1;
  const pivot = history[middle];
  if (!pivot || middle === 0) return toEdits(pivot?.hunks ?? []);
  const earlier = composeAll(history.slice(0, middle));
  if ('conflict' in earlier) return earlier;
  const later = composeAll(history.slice(middle));
  if ('conflict' in later) return later;
  return composeEdits(earlier, later) ?? { conflict: pivot };
}

function toPatchFile({ path, oldPath, change, binary, oldMode, newMode, hunks }: Section): PatchFile {
  return {
    path,
    ...(oldPath === undefined ? {} : { oldPath }),
    change,
    binary,
    ...(oldMode === undefined || change === 'added' ? {} : { oldMode }),
    ...(newMode === undefined || change === 'deleted' ? {} : { newMode }),
    hunks,
  };
}
