import type { Blame, ChangedFile, ChangeRow, DiffLine, PastCommit } from '@precedent/contracts';
import { diffText } from '@precedent/source';
import { bodyOf, headlineOf, pullOf, reasonOf, short, subjectOf } from '../messages.js';
import type { Episode } from '../mined-history.store.js';

const MAX_HUNK_LINES = 60;
const MAX_HUNK_LENGTH = 4000;
const MAX_OTHER_PATHS = 100;

export const sourceIdOf = ({ kind, commit }: Episode): string => `git:${kind}:${commit}`;

export interface EpisodeDetails {
  readonly episode: Episode;
  readonly commit: PastCommit;
  /** What a revert took back. */
  readonly target: PastCommit | undefined;
  readonly files: readonly ChangedFile[];
}

/** One memory with one hunk, however many the commit has, so that history does not crowd out what people said. */
export function rowOf(details: EpisodeDetails): ChangeRow {
  const { episode, commit, files } = details;
  const changed = (lines: readonly DiffLine[]): number =>
    lines.filter(({ kind }) => kind !== 'context').length;
  const [main] = files
    .flatMap(({ path, hunks }) => hunks.map(({ lines }) => ({ path, lines })))
    .sort((a, b) => changed(b.lines) - changed(a.lines));
  const lines = (episode.kind === 'revert' ? main?.lines.map(backwards) : main?.lines) ?? [];
  const others = files.map(({ path }) => path).filter((path) => path !== main?.path);
  return {
    kind: 'change',
    id: sourceIdOf(episode),
    ...(episode.kind === 'revert' ? revertWords(details) : fixWords(details)),
    path: main?.path,
    otherPaths: others.length > 0 ? others.slice(0, MAX_OTHER_PATHS) : undefined,
    hunk: diffText(lines.slice(0, MAX_HUNK_LINES)).slice(0, MAX_HUNK_LENGTH).toWellFormed(),
    pr: pullOf(commit.message),
    url: commit.url,
    createdAt: commit.date,
  };
}

type Words = Pick<ChangeRow, 'title' | 'text' | 'outcome'>;

function revertWords({ episode, commit, target }: EpisodeDetails): Words {
  const { message } = target ?? commit;
  const reason = reasonOf(commit.message);
  return {
    title: `Revert ${short(commit.id)}${target ? ` of ${short(target.id)}` : ''}: ${headlineOf(message)}`,
    text: textOf(message),
    outcome: [
      `Reverted by ${short(commit.id)} on ${commit.date.slice(0, 10)}${reason ? `: ${reason}` : ', with no reason given.'}`,
      ...(episode.endedBy ? [`It landed again in ${short(episode.endedBy)}.`] : []),
    ].join(' '),
  };
}

function fixWords({ episode, commit, files }: EpisodeDetails): Words {
  const cause = causeAmong(files.flatMap(({ blame }) => blame));
  return {
    title: `Fix ${short(commit.id)}: ${headlineOf(commit.message)}`,
    text: textOf(commit.message),
    outcome: [
      `Fixed by ${short(commit.id)} on ${commit.date.slice(0, 10)}.`,
      ...(cause ? [`Blame traces the fault to ${short(cause.commit)}, "${cause.summary}".`] : []),
      ...(episode.endedBy ? [`The fix was reverted by ${short(episode.endedBy)}.`] : []),
    ].join(' '),
  };
}

function textOf(message: string): string {
  return `${subjectOf(message)}\n\n${bodyOf(message)}`.trim() || 'No message.';
}

/** The commit that wrote most of the lines, and of two such the later. */
function causeAmong(blame: readonly Blame[]): Blame | undefined {
  const linesOf = ({ commit }: Blame): number =>
    blame.reduce((sum, each) => sum + (each.commit === commit ? each.endLine - each.startLine + 1 : 0), 0);
  return blame.toSorted((a, b) => linesOf(b) - linesOf(a) || b.date.localeCompare(a.date))[0];
}

/** A revert's hunk, read backwards, is the change that it took out. */
function backwards(line: DiffLine): DiffLine {
  if (line.kind === 'added') return { kind: 'removed', text: line.text, oldLine: line.newLine };
  return line.kind === 'removed' ? { kind: 'added', text: line.text, newLine: line.oldLine } : line;
}
