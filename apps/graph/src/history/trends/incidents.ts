import type { Memory } from '@precedent/contracts';
import type { FragileFile } from './fragility.js';

/** Adds the files that incidents name. A folder or a glob marks no file as fragile, since it would mark too many. */
export function withIncidents(fragile: readonly FragileFile[], incidents: readonly Memory[]): FragileFile[] {
  const named = incidents.flatMap(({ id, title, path, evidence }) =>
    [...new Set([path, ...evidence.map((each) => each.path)])]
      .filter((file) => file !== undefined)
      .map((file) => ({
        path: file,
        // Forgetting finds the title by the id before it.
        reasons: [`It had an incident, ${id}: ${title.replace(/[.…]?$/, (end) => end || '.')}`],
      })),
  );
  return [...Map.groupBy([...named, ...fragile], ({ path }) => path)].map(([path, files]) => ({
    path,
    reasons: files.flatMap(({ reasons }) => reasons),
  }));
}
