import { section } from '../prompts/briefing.js';
import { fence } from '../prompts/untrusted.js';
import type { GraphFacts } from './consult-graph.js';
import { impactSection } from './impact-briefing.js';

const MAX_RAISED = 30;
const MAX_HINTS = 12;

/** What the graph service knows of these files, for the model. */
export function graphSections(graph: GraphFacts, paths: readonly string[]): string[] {
  const { candidates, hints } = graph;
  const raised = candidates
    .filter(({ path }) => paths.includes(path))
    .slice(0, MAX_RAISED)
    .map(({ path, side, line, title }) => fence({ raisedIn: path, side, line }, title));
  const hinted = hints
    .filter(({ path }) => paths.includes(path))
    .slice(0, MAX_HINTS)
    .map(({ path, text }) => fence({ about: path }, text));
  return [
    impactSection(graph, paths),
    section('What this review already raises. Do not repeat it', raised),
    section("Hints from the repository's history", hinted),
  ];
}
