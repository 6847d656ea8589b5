import { diffText } from '@precedent/source';
import { pathsOf } from '../../bundles/bundle.js';
import { tokensIn } from '../../bundles/passages.js';
import type { Candidate } from '../../grounding/candidate.js';
import type { PassContext } from '../../passes/passes.js';
import type { Task, BundleResult } from '../../passes/task.js';
import { findSchema } from '../../prompts/answers.js';
import { relatedSection, section, showPassage, teamSections } from '../../prompts/briefing.js';
import { relatedRows } from '../../prompts/related-code.js';
import { withRulebook } from '../../prompts/rulebook.js';
import { fence } from '../../prompts/untrusted.js';
import type { Revision } from './revision.js';

const PER_CALL = 8;

export interface RevisionTask extends Task {
  readonly revisions: readonly Revision[];
}

/** The calls that show a model only what differs, and what it said before. */
export function revisionTasks(
  all: readonly Revision[],
  { change, fingerprinted, rulebook, recalled, session, pass }: PassContext,
): RevisionTask[] {
  if (pass.revisePrompt === undefined) return [];
  const system = withRulebook(pass.revisePrompt, rulebook);
  return packed(all, session.settings.bundleTokens).map((revisions) => {
    const bundle = revisions.map(({ group, difference: { shown } }) => ({
      file: { ...group.file, whole: false, blame: [] },
      rows: shown,
      tokens: tokensIn(shown),
    }));
    const standing = revisions.flatMap((revision) => revision.standing);
    const earlier = [
      ...standing.map(({ path, line, ...finding }, at) =>
        show({ earlier: `E${at + 1}`, is: 'stands', raisedIn: path, line }, finding),
      ),
      ...revisions.flatMap(({ group, rewritten }) =>
        rewritten.map((finding) => show({ is: 'rewritten', raisedIn: group.file.path }, finding)),
      ),
    ];
    const gone = revisions.flatMap(({ group, difference }) =>
      difference.gone.map(({ rows, beforeLine }) =>
        fence({ goneFrom: group.file.path, beforeLine }, diffText(rows)),
      ),
    );
    const related = relatedRows(fingerprinted, bundle, session.settings.bundleTokens);
    return {
      revisions,
      bundle,
      related,
      system,
      schema: findSchema(pass.seeks.includes('conventions'), true),
      // It is shown lines that are gone, and may quote them.
      isTentative: true,
      complete: (result) => withStanding(result, revisions),
      brief: (labels) =>
        [
          ...teamSections(change, pathsOf(bundle), recalled, labels),
          section('What you found before', earlier),
          section('Lines of the diff that you reviewed, which it no longer has', gone),
          relatedSection(related),
          section('The lines that differ', bundle.flatMap(showPassage)),
        ]
          .filter(Boolean)
          .join('\n\n'),
    };
  });
}

/** Keeps each earlier finding whose lines are unchanged, unless the model resolved it or raised it again. */
function withStanding(result: BundleResult, revisions: readonly Revision[]): BundleResult {
  const resolved = result.resolved.map((label) => label.trim().toUpperCase());
  const isRepeated = ({ path, line, title }: Candidate): boolean =>
    result.candidates.some((other) => other.path === path && other.line === line && other.title === title);
  const standing = revisions
    .flatMap((revision) => revision.standing)
    .filter((finding, at) => !resolved.includes(`E${at + 1}`) && !isRepeated(finding));
  return {
    ...result,
    candidates: [...standing, ...result.candidates],
    questions: [...revisions.flatMap(({ questions }) => questions), ...result.questions],
  };
}

function packed(revisions: readonly Revision[], maxTokens: number): Revision[][] {
  const calls: Revision[][] = [];
  for (const revision of revisions) {
    const last = calls.at(-1) ?? [];
    const tokens = tokensIn([...last, revision].flatMap(({ difference }) => difference.shown));
    if (last.length > 0 && last.length < PER_CALL && tokens <= maxTokens) last.push(revision);
    else calls.push([revision]);
  }
  return calls;
}

function show(
  attributes: Parameters<typeof fence>[0],
  { quote, title, impact }: Pick<Candidate, 'quote' | 'title' | 'impact'>,
): string {
  return fence(attributes, [quote, title, impact].join('\n'));
}
