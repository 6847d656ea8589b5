import { LIMITS } from '../limits.js';
import { ImportRow } from './import-row.js';

describe('a row to import', () => {
  test.each([
    [
      { id: 4, pr: '#3', path: null, url: '' },
      { id: '4', pr: 3 },
    ],
    [{ created_at: '2025-02-03' }, { createdAt: '2025-02-03T00:00:00.000Z' }],
    [{ createdAt: '2025-02-03' }, { createdAt: '2025-02-03T00:00:00.000Z' }],
    [{ createdAt: '2025-02-03 10:00+0200' }, { createdAt: '2025-02-03T08:00:00.000Z' }],
    [{ createdAt: '2025-02-03T10:00:00' }, { createdAt: '2025-02-03T10:00:00.000Z' }],
  ])('may have %j, and parses again to itself', (fields, parsed) => {
    const row = ImportRow.parse({ text: 'Rule', ...fields });
    expect(row).toEqual({ kind: 'rule', text: 'Rule', ...parsed });
    expect(ImportRow.parse(row)).toEqual(row);
  });

  test.each([
    [' must be a JSON object', []],
    ['kind must be rule, decision', { kind: 'poem', text: 'Rule' }],
    ['format is that of a newer Precedent', { format: 99, id: 'l-0123456789abcdef', kind: 'poem' }],
    ['text is missing', { title: 'Rule' }],
    ['text must not be empty', { text: ' ' }],
    ['createdAt must be a date', { text: 'Rule', createdAt: '2025-02-30' }],
    ['comments must hold a comment with a body', { comments: [{ author: 'reviewer', body: '' }] }],
    [' is over 256 KiB', { text: 'x'.repeat(LIMITS.memoryBytes) }],
  ])('is refused with "%s"', (message, row) => {
    const problems = ImportRow.safeParse(row).error?.issues.map((issue) => `${issue.path} ${issue.message}`);
    expect(problems).toContainEqual(expect.stringContaining(message));
  });
});
