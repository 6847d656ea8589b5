import type { DiffLine } from '@precedent/contracts';
import * as fc from 'fast-check';
import { locateQuote } from './locate-quote.js';

/** Numbers the lines of a diff that starts at line 1. */
function rows(...diff: string[]): DiffLine[] {
  let [oldLine, newLine] = [0, 0];
  return diff.map((line) => {
    const text = line.slice(1);
    if (line.startsWith('+')) return { kind: 'added', text, newLine: ++newLine };
    if (line.startsWith('-')) return { kind: 'removed', text, oldLine: ++oldLine };
    return { kind: 'context', text, oldLine: ++oldLine, newLine: ++newLine };
  });
}

const file = rows(
  ' function pay(order) {',
  '   retry(order);',
  '-  authorize(order.user);',
  '+  const amount = order.total / 100;',
  '+',
  '+  retry(order);',
  '+  -amount;',
  ' }',
);

test.each([
  ['the right line', 'const amount = order.total / 100;', 3, 'new', ['new', 3, 3, true]],
  ['a wrong line', 'const amount = order.total / 100;', 99, 'new', ['new', 3, 3, true]],
  ['a fragment', 'order.total / 100', 1, 'new', ['new', 3, 3, false]],
  ['other spacing', 'const  amount =\torder.total / 100; ', 3, 'new', ['new', 3, 3, true]],
  ['the gutter', '+3|   const amount = order.total / 100;', 3, 'new', ['new', 3, 3, true]],
  ['a diff marker', '+  const amount = order.total / 100;', 3, 'new', ['new', 3, 3, true]],
  ['backticks', '`const amount = order.total / 100;`', 3, 'new', ['new', 3, 3, true]],
  ['code that starts like a marker', '-amount;', 6, 'new', ['new', 6, 6, true]],
  [
    'lines around a blank one',
    'const amount = order.total / 100;\nretry(order);',
    3,
    'new',
    ['new', 3, 5, true],
  ],
  ['a repeated line, at the claimed one', 'retry(order);', 2, 'new', ['new', 2, 2, true]],
  ['a repeated line, claimed at neither', 'retry(order);', 1, 'new', ['new', 5, 5, true]],
  ['a removed line', 'authorize(order.user);', 3, 'old', ['old', 3, 3, true]],
  ['a removed line called new', 'authorize(order.user);', 3, 'new', ['old', 3, 3, true]],
  ['an unchanged line called old', 'function pay(order) {', 1, 'old', ['new', 1, 1, true]],
  ['a bracket on its line', '}', 7, 'new', ['new', 7, 7, true]],
])('a quote with %s is found', (_, quote, line, side, expected) => {
  const place = locateQuote(file, { quote, line, side });
  expect([place.side, place.line, place.endLine, place.whole]).toEqual(expected);
});

test.each([
  ['invented code', 'charge(order);'],
  ['nothing', ' \n'],
  ['a bracket on another line', '}'],
  ['a letter or two', 'or'],
  ['lines that are not neighbours', 'function pay(order) {\nconst amount = order.total / 100;'],
  ['both sides at once', 'authorize(order.user);\nconst amount = order.total / 100;'],
])('a quote of %s is not', (_, quote) => {
  expect(locateQuote(file, { quote, line: 4, side: 'new' })).toBeUndefined();
});

test.each([
  ['deep, on a wrong line', '        return None', 6, 3],
  ['shallow, on a wrong line', '    return None', 2, 5],
  ['behind a gutter', ' 6|         return None', 6, 3],
  ['with its indentation lost', 'return None', 2, 5],
  ['on a line that holds it', '    return None', 3, 3],
])('of lines that differ only in indentation, a quote %s finds its own', (_, quote, line, expected) => {
  const nested = rows(' def f(a):', '     if a:', '         return None', '+    log(a)', '+    return None');
  expect(locateQuote(nested, { quote, line, side: 'new' }).line).toBe(expected);
});

test('a quote does not span the gap between two hunks of a patch', () => {
  const patch = [
    { kind: 'added', text: 'open();', newLine: 3 },
    { kind: 'added', text: 'close();', newLine: 40 },
  ];
  expect(locateQuote(patch, { quote: 'open();\nclose();', line: 3, side: 'new' })).toBeUndefined();
});

test('any changed line, quoted as it is, is found where it is', () => {
  const line = fc.tuple(
    fc.constantFrom('+', '-', ' '),
    fc.string({ unit: fc.constantFrom(...'a1|+-`\\" {') }),
  );
  return fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const diff = rows(...lines.map((parts) => parts.join('')));
      for (const row of diff.filter(({ kind, text }) => kind !== 'context' && text.trim())) {
        const claim =
          row.kind === 'added' ? { side: 'new', line: row.newLine } : { side: 'old', line: row.oldLine };
        expect(locateQuote(diff, { quote: row.text, ...claim })).toMatchObject({ ...claim, whole: true });
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});
