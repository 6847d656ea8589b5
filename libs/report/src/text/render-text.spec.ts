import { stripVTControlCharacters } from 'node:util';
import { expect, it } from '@jest/globals';
import stringWidth from 'string-width';
import { aFinding, aFullReview, aReview, aReviewSaying } from '../../test/reviews.js';
import { renderText } from './render-text.js';

const plain = { color: false, width: 80 };
const withFinding = (overrides) => renderText(aReview({ findings: [aFinding(overrides)] }), plain);

it('lays out every section, the worst finding first and the summary last', () => {
  expect(renderText(aFullReview(), plain)).toMatchSnapshot();
});

it('adds colour without changing the text', () => {
  const colored = renderText(aFullReview(), { ...plain, color: true });
  expect(colored).toContain('\x1b[31mBLOCKER');
  expect(stripVTControlCharacters(colored)).toBe(renderText(aFullReview(), plain));
});

it.each([
  ['complete', 'test-model', true],
  ['complete', null, false],
  ['partial', 'test-model', false],
  ['failed', 'test-model', false],
] as const)('lets an empty %s review by %s look clean: %s', (status, model, isClean) => {
  const text = renderText(aReview({ status, model }), { ...plain, color: true });
  expect(/no findings/i.test(text)).toBe(isClean);
  expect(text.includes('\x1b[32m')).toBe(isClean);
  expect(text).not.toContain('precedent feedback');
});

it('does not let a review look clean when a reviewed file is in doubt', () => {
  const files = [{ path: 'a.ts', status: 'reviewed', reason: 'A serious finding could not be grounded.' }];
  const text = renderText(aReview({ files }), { ...plain, color: true });
  expect(text).toContain('0 findings shown');
  expect(text).not.toContain('\x1b[32m');
});

it('gives the cause of unread files once, and keeps other problems', () => {
  const files = [{ path: 'a.ts', status: 'failed', reason: 'Refused.' }];
  const problems = ['1 file not reviewed: Refused.', 'No second look.'];
  const text = renderText(aReview({ status: 'partial', files, problems }), plain);
  expect(text.match(/Refused|No second look/g)).toEqual(['Refused', 'No second look']);
});

it('shows every precedent when no model read the code, and a few when one did', () => {
  const precedents = [1, 2, 3, 4, 5].map((n) => ({
    memoryId: `m${n}`,
    label: `Rule ${n}`,
    kind: 'rule',
    paths: [],
  }));
  const unread = renderText(aReview({ model: null, precedents }), plain);
  expect(unread).toContain('No model read the code');
  expect(unread.match(/Rule \d/g)).toHaveLength(5);
  expect(renderText(aReview({ precedents }), plain)).toMatch(/Rule 3\n.*\n {2}and 2 more/);
});

it('groups and caps thousands of unread files, failures first, and counts them all', () => {
  const files = [
    ...Array.from({ length: 3000 }, (_, n) => ({
      path: `vendor/${n}`,
      status: 'skipped',
      reason: 'vendored',
    })),
    ...Array.from({ length: 20 }, (_, n) => ({ path: `${n}.bin`, status: 'skipped', reason: `${n} MiB` })),
    { path: 'src/tax.ts', status: 'failed', reason: 'refused' },
  ];
  const text = renderText(aReview({ files }), plain);
  expect(text).toMatch(/1 file failed: refused\n {4}src\/tax.ts\n {2}- 3,000 files skipped: vendored/);
  expect(text).toContain('and 2,996 more');
  expect(text).toContain('And 14 more files, for other reasons.');
  expect(text.split('\n').length).toBeLessThan(40);
});

it('lets no field drive the terminal or reorder its text', () => {
  const text = renderText(aReviewSaying('\x1b]0;title\x07\r\u202e'), plain);
  expect(text).toContain('<U+001B>]0;title<U+0007><U+000D><U+202E>');
  expect(text).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
  expect(text).not.toContain('javascript:');
});

it('does not let a title, a path or a finding forge a line of the summary', () => {
  const review = { ...aReviewSaying('x\nNo findings'), status: 'failed', verdict: 'Failed.' };
  expect(renderText(review, plain)).not.toMatch(/^No findings/m);
});

it.each([60, 80, 120])('fits %d columns', (width) => {
  const long = 'const 總額 = price + tax; '.repeat(40);
  const excerpt = [9, 10].map((line) => ({ line, text: `\t${long}`, changed: true }));
  const review = { ...aFullReview(), findings: [aFinding({ title: long, impact: long, excerpt })] };
  const widths = renderText(review, { color: true, width })
    .split('\n')
    .map((line) => stringWidth(line));
  expect(Math.max(...widths)).toBe(width);
});

it.each([0, NaN])('falls back to 100 columns for a width of %d', (width) => {
  expect(renderText(aFullReview(), { color: false, width })).toBe(
    renderText(aFullReview(), { color: false, width: 100 }),
  );
});

it('never wraps or alters code that is meant to be copied', () => {
  const code = `\treturn "${'a\\b '.repeat(40)}";`;
  const text = withFinding({ fix: `Return early:\n\`\`\`ts\n${code}\n\`\`\``, suggestion: `${code}\n` });
  expect(text.split('\n').filter((line) => line.endsWith(code))).toHaveLength(2);
  expect(text).not.toContain('```');
});

it('reads an empty suggestion as a deletion', () => {
  expect(withFinding({ endLine: 11, suggestion: '' })).toContain('Delete lines 10-11.');
});

it('cuts a very long excerpt short', () => {
  const excerpt = Array.from({ length: 100 }, (_, n) => ({ line: n + 10, text: 'step();', changed: true }));
  expect(withFinding({ endLine: 109, excerpt })).toMatch(/39 │\+ step\(\);\n +│ +… and 70 more\n/);
});
