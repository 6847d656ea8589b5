import { mistakeAt, type Cursor } from './cursor.js';
import type { Section } from './patch.js';
import { parseLabel, sharedPath, splitNames, tidyPath, unquote, type Label } from './paths.js';
import { readHunks, SAVE_AGAIN, startsHunk } from './read-hunks.js';

/** Room for two paths of the longest kind that Linux allows. */
const HEADER_LENGTH = 8300;

const GIT_FIELD =
  /^(old mode|new mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/s;
const INDEX = /^([0-9a-f]+)\.\.([0-9a-f]+)(?: (\d+))?/;
/** How the id of an empty file starts, under SHA-1 and SHA-256. */
const EMPTY_BLOB = /^(?:e69d|473a)/;
const BINARY_DATA = /^(?:(?:literal|delta) \d+|[A-Za-z](?:[!-~]{5}){1,13})$/;

const CUT_SHORT = `this file's header has no hunk after it; ${SAVE_AGAIN}`;

/** Reads the file that starts at the cursor. Where none does, the cursor stays. */
export function readSection(cursor: Cursor): Section | undefined {
  const { line } = cursor;
  const first = cursor.peek();
  if (/^(?:diff --(?:cc|combined) |@@@+ -\d)/.test(first)) {
    throw mistakeAt(line, 'this is the combined diff of a merge; make it with git show --first-parent');
  }
  if (startsHunk(first)) {
    throw mistakeAt(line, 'this hunk belongs to no file; include the --- and +++ lines above it');
  }
  const section = readerFor(cursor)?.(cursor);
  if (section?.path === '') throw mistakeAt(line, `this header names no file; ${SAVE_AGAIN}`);
  if (section && !isWholeWhereItMustBe(section)) {
    throw mistakeAt(
      line,
      `this file is ${section.change}, but its hunks show only part of it; ${SAVE_AGAIN}`,
    );
  }
  return section;
}

/** An added or deleted file has one side only, which starts at its first line. */
export function isWholeWhereItMustBe({ change, hunks }: Section): boolean {
  if (change !== 'added' && change !== 'deleted') return true;
  return hunks.every((hunk) =>
    change === 'added'
      ? hunk.oldCount === 0 && hunk.newStart === 1
      : hunk.newCount === 0 && hunk.oldStart === 1,
  );
}

function readerFor(cursor: Cursor): ((cursor: Cursor) => Section) | undefined {
  const first = cursor.peek();
  if (first.startsWith('diff --git ')) return readGitSection;
  if (startsLabels(cursor)) return readPlainSection;
  if (/^Binary (?:files .* differ|file .* has changed)$/.test(first)) return readBinaryNote;
  const isSvnBinary = first.startsWith('Index: ') && cursor.peek(2).startsWith('Cannot display: ');
  return isSvnBinary ? readSvnBinary : undefined;
}

function readGitSection(cursor: Cursor): Section {
  const { line } = cursor;
  const names = splitNames(takeHeader(cursor).slice('diff --git '.length).trimEnd());
  const fields = new Map<string, string>();
  for (let field; (field = GIT_FIELD.exec(cursor.peek())); takeHeader(cursor)) {
    fields.set(field[1] ?? '', field[2]?.trimEnd() ?? '');
  }
  const labels = startsLabels(cursor) ? readLabels(cursor, false) : undefined;
  const binary = skipBinary(cursor);
  const [, oldBlob, newBlob, mode] = INDEX.exec(fields.get('index') ?? '') ?? [];
  const section: Section = {
    line,
    ...identify(fields, names, labels),
    binary,
    oldMode: fields.get('old mode') ?? fields.get('deleted file mode') ?? mode,
    newMode: fields.get('new mode') ?? fields.get('new file mode') ?? mode,
    oldBlob,
    newBlob,
    hunks: readHunks(cursor),
  };
  const lacksHunks =
    labels !== undefined || cursor.peek().startsWith('--- ') || needsHunks(section, cursor.done);
  if (!binary && section.hunks.length === 0 && lacksHunks) throw mistakeAt(line, CUT_SHORT);
  return section;
}

function identify(
  fields: ReadonlyMap<string, string>,
  names: [string, string],
  labels: [Label, Label] | undefined,
): Pick<Section, 'path' | 'oldPath' | 'change'> {
  for (const [verb, change] of [
    ['rename', 'renamed'],
    ['copy', 'copied'],
  ] as const) {
    const from = fields.get(`${verb} from`);
    const to = fields.get(`${verb} to`);
    if (from && to) return { path: tidyPath(unquote(to)), oldPath: tidyPath(unquote(from)), change };
  }
  if (fields.has('new file mode') || labels?.[0].missing)
    return { path: sharedPath(...names), change: 'added' };
  if (fields.has('deleted file mode') || labels?.[1].missing)
    return { path: sharedPath(...names), change: 'deleted' };
  return {
    path: labels ? sharedPath(labels[0].name, labels[1].name) : sharedPath(...names),
    change: 'modified',
  };
}

/** Git also leaves out the hunks of a deleted file under `-D`, and of a reindented one under `-w`. */
function needsHunks({ change, oldMode, newMode, newBlob }: Section, atEnd: boolean): boolean {
  if (change === 'deleted') return false;
  if (change === 'added') return newBlob !== undefined && !EMPTY_BLOB.test(newBlob);
  if (change === 'modified' && (oldMode === newMode || newMode === undefined)) return true;
  return atEnd && newBlob !== undefined;
}

function skipBinary(cursor: Cursor): boolean {
  const first = cursor.peek();
  if (!/^(?:Binary files? |GIT binary patch)/.test(first)) return false;
  cursor.skip();
  while (/^(?:literal|delta) \d+$/.test(cursor.peek())) {
    cursor.skip(cursor.count((line) => BINARY_DATA.test(line)));
    if (cursor.peek() === '') cursor.skip();
  }
  return true;
}

function readPlainSection(cursor: Cursor): Section {
  const { line } = cursor;
  const [before, after] = readLabels(cursor, true);
  const hunks = readHunks(cursor);
  const onlyProperties = cursor.peek(1).startsWith('Property changes on: ');
  if (hunks.length === 0 && !onlyProperties) throw mistakeAt(line, CUT_SHORT);
  // Reproducible builds date real files at the epoch too, so the hunks must agree that a side is empty.
  const added = before.missing && hunks.every((hunk) => hunk.oldCount === 0 && hunk.oldStart === 0);
  const deleted = after.missing && hunks.every((hunk) => hunk.newCount === 0 && hunk.newStart === 0);
  const change = added ? 'added' : deleted ? 'deleted' : 'modified';
  return { line, path: sharedPath(before.name, after.name), change, binary: false, hunks };
}

function readBinaryNote(cursor: Cursor): Section {
  const { line } = cursor;
  const names = takeHeader(cursor)
    .replace(/^Binary files? | (?:differ|has changed)$/g, '')
    .split(' and ');
  // A name may hold " and " itself, and then both do.
  const half = Math.ceil(names.length / 2);
  const oldName = unquote(names.slice(0, half).join(' and '));
  const newName = unquote(names.slice(half).join(' and ')) || oldName;
  return { line, path: sharedPath(oldName, newName), change: 'modified', binary: true, hunks: [] };
}

function readSvnBinary(cursor: Cursor): Section {
  const { line } = cursor;
  const path = tidyPath(takeHeader(cursor).slice('Index: '.length));
  cursor.skip(2);
  if (cursor.peek().startsWith('svn:mime-type')) cursor.skip();
  return { line, path, change: 'modified', binary: true, hunks: [] };
}

function startsLabels(cursor: Cursor): boolean {
  return cursor.peek().startsWith('--- ') && cursor.peek(1).startsWith('+++ ');
}

function readLabels(cursor: Cursor, dated: boolean): [Label, Label] {
  return [parseLabel(takeHeader(cursor).slice(4), dated), parseLabel(takeHeader(cursor).slice(4), dated)];
}

function takeHeader(cursor: Cursor): string {
  if (cursor.peek().length > HEADER_LENGTH) {
    throw mistakeAt(cursor.line, `this header is too long to name a file; ${SAVE_AGAIN}`);
  }
  return cursor.take();
}
