import { isSerious, meetsQualityBar } from './quality-bar.js';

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
  [{ fix: 'Refactor this function to take the lock first, for clarity.' }, true],
  [{ fix: 'Simplify to `a ?? b` for readability.' }, true],
  [{ fix: 'Clean up the timer.' }, true],
  [{ fix: 'Make the file readable by its owner alone.' }, true],
  [{ fix: 'Use a bound parameter. Log the query too (optional).' }, true],
  [{ title: 'Crash on user.email (optional)' }, true],
  [{ title: 'Add a check for the token (optional in v2 requests)' }, true],
  [{ title: 'The password became optional' }, true],
  [{ fix: '', ambiguous: true }, true],
  [{ fix: '' }, false],
  [{ fix: 'N/A' }, false],
  [{ fix: 'No changes needed.' }, false],
  [{ fix: 'Please refactor.' }, false],
  [{ fix: 'Consider refactoring this function' }, false],
  [{ fix: 'Please refactor this function for readability.' }, false],
  [{ fix: 'Refactor `find_admin` to improve maintainability.' }, false],
  [{ fix: 'This code should be cleaned up, so it is easier to follow.' }, false],
  [{ fix: 'Make it more readable.' }, false],
  [{ fix: 'Fix the issue.' }, false],
  [{ fix: 'Optional: rename it.' }, false],
  [{ title: 'Rename find_admin (optional)' }, false],
  [{ title: 'Extract a helper - nice to have' }, false],
  [{ title: 'Long name [non-blocking]', category: 'maintainability' }, false],
  [{ title: 'Long name (nit)' }, false],
  [{ impact: '', ambiguous: true }, false],
  [{ impact: 'None.' }, false],
  [{ title: '' }, false],
  [{ title: 'Nit: rename x' }, false],
  [{ title: '[optional] rename x' }, false],
  [{ title: 'Great use of generics!' }, false],
  [{ title: 'LGTM' }, false],
])('%j meets the bar: %s', (fields, expected) => {
  expect(meetsQualityBar({ ...sound, ...fields })).toBe(expected);
});

test.each([
  [{ severity: 'blocker' }, 'blocker', true],
  [{ severity: 'major', fix: '' }, 'minor', true],
  [{ severity: 'major' }, 'blocker', false],
  [{ severity: 'minor' }, 'minor', false],
  [{ severity: 'major', title: 'LGTM' }, 'minor', false],
])('%j under minSeverity %s is serious: %s', (fields, minSeverity, expected) => {
  expect(isSerious({ ...sound, ...fields }, minSeverity)).toBe(expected);
});
