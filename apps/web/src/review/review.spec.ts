import { sheetsOf } from './diff/sheets.js';
import { standingOf } from './standing.js';

test.each([
  [{}, 'clean'],
  [{ status: 'partial' }, 'partial'],
  [{ status: 'failed', model: null }, 'failed'],
  [{ model: null }, 'unread'],
  [{ findings: [{ severity: 'minor' }] }, 'findings'],
  [{ verdict: '1 question for the author.' }, 'unsettled'],
  [{ verdict: '1 blocker to resolve before this merges.' }, 'unsettled'],
  [{ verdict: 'No file in this change needs a review.' }, 'unsettled'],
])('a review with %j stands as %s', (fields, standing) => {
  const whole = { status: 'complete', model: 'a-model', verdict: 'Nothing to raise.', findings: [] };
  expect(standingOf({ ...whole, ...fields })).toBe(standing);
});

const finding = (id, fields) => ({
  id,
  path: 'a.ts',
  side: 'new',
  inDiff: true,
  severity: 'minor',
  citations: [],
  endLine: fields.line,
  ...fields,
});
const shown = ({ parts }) =>
  parts.flatMap((part) =>
    part.kind === 'lines'
      ? part.chunk.slice(part.from, part.to).map(({ text }) => text)
      : (part.finding?.id ?? '@@'),
  );

test('each finding is shown once: under its last line on its own side, or else apart', () => {
  const lines = [
    { kind: 'context', text: 'kept', oldLine: 1, newLine: 1 },
    { kind: 'removed', text: 'gone', oldLine: 2 },
    { kind: 'added', text: 'new', newLine: 2 },
    { kind: 'added', text: 'newer', newLine: 3 },
  ];
  const findings = [
    finding('span', { line: 2, endLine: 3 }),
    finding('old', { line: 2, side: 'old' }),
    finding('outside', { line: 40, inDiff: false }),
    finding('unkept', { line: 90 }),
    finding('message', { path: '', line: 0, inDiff: false, severity: 'blocker' }),
  ];
  const files = [
    { path: 'lock', status: 'skipped' },
    { path: 'quiet.ts', status: 'reviewed' },
    { path: 'unread.ts', status: 'failed' },
    { path: 'a.ts', status: 'reviewed' },
  ];
  const sheets = sheetsOf({ files, findings }, [{ path: 'a.ts', hunks: [{ lines }] }]);
  expect(sheets.map(({ path }) => path)).toEqual(['', 'a.ts', 'unread.ts', 'quiet.ts', 'lock']);
  expect(shown(sheets[1])).toEqual(['@@', 'kept', 'gone', 'old', 'new', 'newer', 'span']);
  expect(sheets.flatMap((sheet) => sheet.findings.map(({ id }) => id))).toEqual([
    'message',
    'old',
    'span',
    'outside',
    'unkept',
  ]);
});

test.each([1, 120, 121, 300])('a long hunk keeps every line, with a finding on line %i', (line) => {
  const texts = Array.from({ length: 300 }, (_, at) => `line ${at + 1}`);
  const lines = texts.map((text, at) => ({ kind: 'added', text, newLine: at + 1 }));
  const [sheet] = sheetsOf({ files: [], findings: [finding('here', { line })] }, [
    { path: 'a.ts', hunks: [{ lines }] },
  ]);
  expect(shown(sheet)).toEqual(['@@', ...texts.toSpliced(line, 0, 'here')]);
});
