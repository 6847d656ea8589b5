import { meetsTheBar } from './bar.js';

const sound = {
  title: 'Total is short',
  impact: 'Orders are undercharged.',
  fix: 'Use <.',
  ambiguous: false,
};

test.each([
  [{}, true],
  [{ title: 'Optional chaining hides a missing user' }, true],
  [{ title: 'Good rows are dropped with the bad ones' }, true],
  [{ title: 'Style sheet is loaded over HTTP' }, true],
  [{ fix: 'Refactor the loop to stop at items.length.' }, true],
  [{ fix: '', ambiguous: true }, true],
  [{ fix: '' }, false],
  [{ fix: 'N/A' }, false],
  [{ fix: 'No changes needed.' }, false],
  [{ fix: 'Please refactor.' }, false],
  [{ fix: 'Consider refactoring this function' }, false],
  [{ fix: 'Optional: rename it.' }, false],
  [{ impact: '', ambiguous: true }, false],
  [{ impact: 'None.' }, false],
  [{ title: '' }, false],
  [{ title: 'Nit: rename x' }, false],
  [{ title: '[optional] rename x' }, false],
  [{ title: 'Great use of generics!' }, false],
  [{ title: 'LGTM' }, false],
])('%j meets the bar: %s', (fields, expected) => {
  expect(meetsTheBar({ ...sound, ...fields })).toBe(expected);
});
