import { toReviewFile } from '../change/source-file.js';
import { quoteDigest, unitDigest } from './digests.js';
import { afterPush } from './finding-state.js';

const LAST = '  return items[0].price;';
const FIRST = ['function price(items) {', LAST, '}'];

function added(lines: string[], path = 'a.js') {
  const rows = lines.map((text, at) => ({ kind: 'added', text, newLine: at + 1 }));
  const hunks = [{ oldStart: 0, oldCount: 0, newStart: 1, newCount: lines.length, lines: rows }];
  return toReviewFile({ path, change: 'added', hunks, lines, blame: [] });
}

test.each([
  ['nothing changed, though a model read it again', FIRST, {}, 'open'],
  ['it moved down', ['// Prices.', '', ...FIRST], { reread: [] }, 'open'],
  ['its file was renamed', FIRST, { path: 'b.js' }, 'open'],
  ['its line was rewritten', FIRST.with(1, '  return items[0]?.price;'), {}, 'fixed'],
  [
    'its line was rewritten, and no model looked',
    FIRST.with(1, '  return 0;'),
    { byModel: false },
    'outdated',
  ],
  ['a guard was added, and a model saw it', FIRST.toSpliced(1, 0, '  if (!items[0]) return 0;'), {}, 'fixed'],
  ['its function changed, and no model saw it', FIRST.toSpliced(1, 0, '  log();'), { reread: [] }, 'open'],
  [
    'its line now stands only in another function',
    [...FIRST.with(1, '  return 0;'), ...FIRST.with(0, 'function b(items) {')],
    {},
    'fixed',
  ],
  ['what it calls changed, and a model saw it', FIRST, { context: 'other' }, 'fixed'],
  ['what it calls changed, and no model saw it', FIRST, { context: 'other', reread: [] }, 'open'],
  ['its function is gone', ['const other = 1;'], {}, 'outdated'],
])('when %s', async (_, lines, { path, context = 'same', ...now }, state) => {
  const [unit] = (await added(FIRST)).units;
  const finding = { path: 'a.js', line: 2, side: 'new', source: 'model', symbol: 'price', state: 'open' };
  const digests = { quoteDigest: quoteDigest([LAST]), unitDigest: unitDigest(unit), contextDigest: 'same' };
  const file = await added(lines, path);
  const contexts = new Map(file.units.map((one) => [one, context]));
  expect(
    afterPush(
      { ...finding, ...digests },
      { file, units: file.units, reread: file.units, contexts, byModel: true, ...now },
    ).state,
  ).toBe(state);
});
