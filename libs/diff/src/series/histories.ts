import { formatBytes, LIMITS } from '@precedent/contracts';
import { mistakeAt } from '../patch/cursor.js';
import type { Section } from '../patch/patch.js';

/** The sections that led to a file, newest first. A copy shares the history of its source. */
interface History {
  section: Section;
  previous: History | undefined;
  size: number;
}

/** Follows each file through a series, across renames and copies. Gives its sections, oldest first. */
export function historiesOf(commits: readonly (readonly Section[])[]): Section[][] {
  const byPath = new Map<string, History>();
  const replaced: History[] = [];
  for (const sections of commits.flatMap(splitAtRepeats)) {
    // Within a commit, every rename and copy starts from the files as they were before it.
    const sources = sections.map(({ oldPath }) => (oldPath === undefined ? undefined : byPath.get(oldPath)));
    for (const { change, oldPath } of sections) {
      if (change === 'renamed' && oldPath !== undefined) byPath.delete(oldPath);
    }
    sections.forEach((section, index) => {
      const holder = byPath.get(section.path);
      if (holder && section.oldPath !== undefined) replaced.push(holder);
      const previous = section.oldPath === undefined ? holder : sources[index];
      byPath.set(section.path, { section, previous, size: sizeOf(section) + (previous?.size ?? 0) });
    });
  }

  let size = 0;
  return [...replaced, ...byPath.values()].map((history) => {
    size += history.size;
    if (size > LIMITS.patchBytes) {
      const problem = `with its copies written out, the series is over ${formatBytes(LIMITS.patchBytes)}`;
      throw mistakeAt(history.section.line, `${problem}; review the branch itself`, 'too-large');
    }
    const sections: Section[] = [];
    for (let at: History | undefined = history; at; at = at.previous) sections.push(at.section);
    return sections.reverse();
  });
}

/** Diffs joined with `cat` have nothing between them: a file that comes up again starts the next one. */
function splitAtRepeats(sections: readonly Section[]): Section[][] {
  const commits: Section[][] = [];
  const seen = new Set<string>();
  for (const section of sections) {
    const current = commits.at(-1);
    const source = section.change === 'renamed' ? section.oldPath : section.path;
    if (current && !seen.has(source ?? section.path)) {
      current.push(section);
    } else {
      commits.push([section]);
      seen.clear();
    }
    seen.add(section.path);
  }
  return commits;
}

/** Never more than the section takes up in the patch. */
function sizeOf({ path, hunks }: Section): number {
  return hunks
    .flatMap(({ lines }) => lines)
    .reduce((size, { text }) => size + text.length + 1, path.length + 10);
}
