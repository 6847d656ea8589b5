import { pathMatcher } from '@precedent/config';
import { isErased, type ChangeOutline, type Memory, type TrackedFinding } from '@precedent/contracts';
import { pathsOf, type Bundle } from '../bundles/bundle.js';
import type { Passage } from '../bundles/passages.js';
import { bestFor, patternsFor, type MemoryLabels, type Recalled } from '../recall/precedents.js';
import type { Answered } from '../stored-reviews/answers.store.js';
import { shownDescription } from './description.js';
import { showRelated, type RelatedRows } from './related-code.js';
import { fence, showBlame, showMemory, showRows } from './untrusted.js';

const OTHER_FILES = 60;
const REMARKS = 30;
const BLAME_RANGES = 12;

export interface Known {
  readonly change: ChangeOutline;
  readonly recalled: Recalled;
  readonly answered: Answered | undefined;
  /** What earlier pushes of a pull request got, of the kind that this call looks for. */
  readonly earlier: readonly TrackedFinding[];
}

/** What the model is told about one bundle. Only the team's instructions, from the base commit, stand unfenced. */
export function briefing(
  { change, recalled, answered, earlier }: Known,
  bundle: Bundle,
  labels: MemoryLabels,
  background: readonly string[] = [],
): string {
  const paths = pathsOf(bundle);
  const description = shownDescription(change);

  return [
    ...teamSections(change, paths, recalled, labels),
    section('What the author says', description ? [fence({}, description)] : []),
    section('What you asked about this change and were told. Do not ask it again', showAnswered(answered)),
    section('What people have said on this pull request', remarksOn(change, paths)),
    section('What you raised on this pull request before', earlierFindings(earlier, change, paths)),
    ...background,
    section('Other files of this change, not for you to review', otherFiles(change, paths)),
    section('The files to review', bundle.flatMap(showPassage)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function teamSections(
  change: ChangeOutline,
  paths: readonly string[],
  recalled: Recalled,
  labels: MemoryLabels,
): string[] {
  const show = (memory: Memory): string => showMemory(labels.labelOf(memory), memory);
  return [
    section("The team's instructions", instructionsFor(change, paths)),
    section("The team's memories", bestFor(recalled, paths).map(show)),
    section('Lessons that this author asked to be reminded of', patternsFor(recalled).map(show)),
  ];
}

export function instructionsFor({ config }: ChangeOutline, paths: readonly string[]): string[] {
  return config.instructions.flatMap(({ paths: patterns, text }) =>
    paths.some(pathMatcher(patterns)) ? `For ${patterns.join(', ')}: ${text.trim()}` : [],
  );
}

export function relatedSection(related: RelatedRows): string {
  return section(
    'Code that these edits use or are used by, as it is now. Hold the edits to it',
    showRelated(related),
  );
}

export function section(heading: string, parts: readonly string[]): string {
  return parts.length === 0 ? '' : [`# ${heading}`, ...parts].join('\n\n');
}

function showAnswered(answered: Answered | undefined): string[] {
  return [
    ...(answered?.questions ?? []).map((text) => fence({ is: 'your question' }, text)),
    ...(answered?.answers ?? []).map((text) => fence({ is: 'an answer' }, text)),
  ];
}

function remarksOn({ pull }: ChangeOutline, paths: readonly string[]): string[] {
  const remarks = (pull?.remarks ?? []).filter(({ path }) => path === undefined || paths.includes(path));
  return remarks.slice(-REMARKS).map(({ path, line, text }) => fence({ near: path, line }, text));
}

/** Never one that was rejected, or the model would leave out the same bug in other code. */
function earlierFindings(
  earlier: Known['earlier'],
  { files }: ChangeOutline,
  paths: readonly string[],
): string[] {
  const oldPaths = files.flatMap(({ path, oldPath }) => (oldPath && paths.includes(path) ? oldPath : []));
  return earlier
    .filter((finding) => !isErased(finding))
    .filter(
      ({ path, source, state }) =>
        source === 'model' &&
        (state === 'open' || state === 'fixed') &&
        [...paths, ...oldPaths].includes(path),
    )
    .map(({ path, symbol, state, title, impact, fix }) =>
      fence({ raisedIn: path, symbol, state }, [title, impact, fix].join('\n')),
    );
}

export function otherFiles({ files }: ChangeOutline, shown: readonly string[]): string[] {
  const others = files.filter(({ path }) => !shown.includes(path));
  const lines = others.slice(0, OTHER_FILES).map(({ path, change }) => `${change} ${JSON.stringify(path)}`);
  if (others.length > OTHER_FILES) lines.push(`and ${others.length - OTHER_FILES} more`);
  return lines.length === 0 ? [] : [fence({}, lines.join('\n'))];
}

export function showPassage({ file, rows }: Passage): string[] {
  const shown = file.whole && rows.length === file.rows.length ? 'whole' : 'in part';
  const code = fence({ path: file.path, oldPath: file.oldPath, change: file.change, shown }, showRows(rows));
  const removed = rows.flatMap((row) => (row.kind === 'removed' ? row.oldLine : []));
  const blame = file.blame
    .filter(({ startLine, endLine }) => removed.some((line) => line >= startLine && line <= endLine))
    .slice(0, BLAME_RANGES);
  return blame.length === 0 ? [code] : [code, fence({ originOfRemovedLines: file.path }, showBlame(blame))];
}
