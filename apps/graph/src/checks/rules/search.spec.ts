import { Matcher } from '../matching/matcher.js';
import { readRules } from './read-rules.js';
import { Search } from './search.js';

/** Takes hours on `NESTED`, all of it in one native call. */
const RUNAWAY = `kind: call_expression\nhas: ${'{ stopBy: end, has: '.repeat(4)}{ kind: regex }${' }'.repeat(4)}`;
const NESTED = `${'f('.repeat(300)}eval(a)${')'.repeat(300)}`;

const rules = readRules(`${RUNAWAY}\n---\npattern: eval($A)`);

test('a runaway rule is stopped and named, and the next one still runs', async () => {
  using matcher = new Matcher({ stepMs: 2000, totalMs: 60_000 });
  const search = new Search(matcher);
  expect(await search.find(rules, 'a.js', NESTED)).toMatchObject([{ line: 1, rule: rules[1] }]);
  expect(search.problems).toEqual([{ rule: rules[0], message: 'took over 2 s on a.js' }]);
});

test('once the time for all is spent, each rule is named once', async () => {
  using matcher = new Matcher({ stepMs: 60_000, totalMs: 300 });
  const search = new Search(matcher);
  for (const path of ['a.js', 'b.js']) expect(await search.find(rules, path, NESTED)).toEqual([]);
  const message = 'was stopped by the limit of 0.3 s for all checks on a.js, and ran on no later file';
  expect(search.problems).toEqual(rules.map((rule) => ({ rule, message })));
});
