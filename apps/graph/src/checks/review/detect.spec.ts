import { parsePatch } from '@precedent/diff';
import { TRIAL_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { Search } from '../matching/search.js';
import { readRules } from '../rules/read-rules.js';
import { breachesIn } from './detect.js';

const matcher = new Matcher(TRIAL_LIMITS);
afterAll(() => matcher[Symbol.dispose]());

const rules = readRules('pattern: post($$$)\nnot: { has: { stopBy: end, kind: keyword_argument } }');
const many = '   a,\n'.repeat(12);

test.each([
  ['an added call', ' post(a)\n+post(b)', [2]],
  ['an argument taken out', ' post(\n   a,\n-  timeout=1,\n )', [1]],
  ['a line removed next to an old call', '-a = 1\n post(a)\n-b = 1\n c = 1', []],
  ['an edit to a long call that matched already', `+b = 1\n post(\n${many}+  b,\n )`, []],
  ['an edit that makes a long call match', ` post(\n${many}-  timeout=1,\n+  b,\n )`, [14]],
])('%s', async (_, hunk, expected) => {
  const rows = hunk.split('\n');
  const [old, lines] = ['+', '-'].map((other) =>
    rows.filter((row) => row[0] !== other).map((row) => row.slice(1)),
  );
  const [file] = parsePatch(
    `--- a/a.py\n+++ b/a.py\n@@ -1,${old.length} +1,${lines.length} @@\n${hunk}\n`,
  ).files;
  const breaches = await breachesIn({ ...file, lines, secrets: [], blame: [] }, rules, new Search(matcher));
  expect(breaches.map(({ line }) => line)).toEqual(expected);
});
