import { formatBytes, LIMITS, PrecedentError } from '@precedent/contracts';
import { composeSeries } from './series/compose-series.js';
import { Cursor, mistakeAt } from './patch/cursor.js';
import { readMessages, summarise, type Message } from './patch/messages.js';
import { patchLines } from './patch/patch-lines.js';
import type { Patch, PatchFile, Section } from './patch/patch.js';
import { readSection } from './patch/read-section.js';

/** Files that stand together in a patch, and the messages before them. */
interface Commit {
  id?: string;
  messages: Message[];
  sections: Section[];
}

const ENCODED_BODY = /^Content-Transfer-Encoding: *(?:quoted-printable|base64)/i;

/** Reads a unified diff, or a series of commits as the one change that they add up to. */
export function parsePatch(text: string): Patch {
  // No encoding takes less than a byte for each unit, so this never refuses a file within the limit.
  checkPatchSize(text.length);
  const commits = readCommits(patchLines(text));
  if (commits.every(({ sections }) => sections.length === 0)) {
    const problem =
      text.trim() === '' ? 'The patch is empty' : 'This is not a patch: no line of it starts a unified diff';
    throw new PrecedentError(
      'invalid-input',
      `${problem}. Make one with git diff, git format-patch or diff -u.`,
    );
  }
  let conflict: Section | undefined;
  for (const order of possibleOrders(commits)) {
    const result = composeSeries(order.map(({ sections }) => sections));
    if ('files' in result) {
      const summary = summarise(order.flatMap(({ messages }) => messages));
      return { files: result.files, ...summary, ...seriesOf(order, result.files) };
    }
    conflict ??= result.conflict;
  }
  throw mistakeAt(
    conflict?.line ?? 1,
    'this change does not follow from the other changes to its file; make one diff with git diff BASE...HEAD',
  );
}

export function checkPatchSize(bytes: number): void {
  if (bytes <= LIMITS.patchBytes) return;
  const limit = formatBytes(LIMITS.patchBytes);
  throw new PrecedentError('too-large', `The patch is over ${limit}. Split it, or review the branch itself.`);
}

/** Where no file comes up twice, `files` says all that the commits do. */
function seriesOf(commits: readonly Commit[], files: readonly PatchFile[]): Pick<Patch, 'commits'> {
  const series = commits.flatMap(({ id, sections }) => (sections.length > 0 ? { id, files: sections } : []));
  return series.flatMap((commit) => commit.files).length > files.length ? { commits: series } : {};
}

function readCommits(lines: readonly string[]): Commit[] {
  const cursor = new Cursor(lines);
  const commits: Commit[] = [];
  const paths = new Set<string>();
  let text: string[] = [];
  while (!cursor.done) {
    const section = readSection(cursor);
    if (!section) {
      if (ENCODED_BODY.test(cursor.peek())) {
        throw mistakeAt(
          cursor.line,
          'this mail was encoded for sending; apply it with git am and review the branch',
        );
      }
      text.push(cursor.take());
      continue;
    }
    if (paths.add(section.path).size > LIMITS.changedFiles) {
      throw mistakeAt(
        section.line,
        `this file is past the limit of ${LIMITS.changedFiles}; split the patch`,
        'too-large',
      );
    }
    const messages = readMessages(text);
    const current = commits.at(-1);
    if (current && messages.length === 0) current.sections.push(section);
    else commits.push({ id: messages.at(-1)?.id, messages, sections: [section] });
    text = [];
  }
  return [...commits, { messages: readMessages(text), sections: [] }];
}

/** Oldest first, the likelier order first. Only the contents can tell `git log` from `--reverse` for sure. */
function possibleOrders(commits: Commit[]): Commit[][] {
  const messages = commits.flatMap((commit) => commit.messages);
  if (messages.some(({ source }) => source === 'mail' || source === 'hg')) return [commits];
  const entries = messages.filter(({ source }) => source === 'log');
  const ascending = (entries[0]?.time ?? NaN) < (entries.at(-1)?.time ?? NaN);
  return entries.length > 1 && !ascending ? [reversed(commits), commits] : [commits, reversed(commits)];
}

function reversed(commits: readonly Commit[]): Commit[] {
  return commits.map((commit) => ({ ...commit, messages: commit.messages.toReversed() })).reverse();
}
