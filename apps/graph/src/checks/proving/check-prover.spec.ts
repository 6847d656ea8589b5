import { TESTING_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { readRules } from '../rules/read-rules.js';
import { Search } from '../rules/search.js';
import { CheckProver } from './check-prover.js';
import { sampleOf } from './survey.js';

const matcher = new Matcher(TESTING_LIMITS);
afterAll(() => matcher[Symbol.dispose]());

const ANY_POST = 'pattern: post($$$)';
const NO_TIMEOUT = `${ANY_POST}\nnot: { has: { stopBy: end, kind: identifier, regex: ^timeout$ } }`;

function hold(
  source: string,
  offences: object[],
  files: Record<string, string> = {},
  fixed = 'fixed()',
  broken?: string,
) {
  const all = { [offences[0]?.path ?? 'a.py']: '', ...files };
  const codebase = {
    files: Object.keys(all).map((path) => ({ path })),
    read: (some) => some.map(({ path }) => ({ path, text: all[path] })),
    linesOf: async (path) => all[path]?.split('\n'),
  };
  const labelled = offences.map((offence, at) => ({ label: `#${at + 1}`, path: 'a.py', ...offence }));
  return new CheckProver(readRules(source), undefined, new Search(matcher)).prove(
    { offences: labelled, fixed, broken },
    async () => codebase,
  );
}

test.each([
  [
    'a.py',
    ANY_POST,
    '@@ -4,2 +4,4 @@ def f():\n             a = 1\n     if a:\n+        post(\n+            url,',
  ],
  ['a.py', ANY_POST, '         b=2,\n     )\n+    post(url)'],
  ['a.ts', ANY_POST, '     }\n   });\n+  await post(url, {\n+    body,'],
  ['a.ts', 'kind: method_definition\nregex: ^async', '   }\n \n+  async pay(order: Order): Promise<void> {'],
  ['a.go', 'pattern: http.Get($A)', ' \t}\n+\tif r, err := http.Get(url); err != nil {'],
  ['A.java', 'pattern: $A.printStackTrace()', '     } catch (IOException e) {\n+      e.printStackTrace();'],
  ['a.php', 'pattern: var_dump($$$)', '+    var_dump($order,'],
  ['a.rs', 'pattern: $A.unwrap()', '     }\n+    let a = b.unwrap();'],
  ['a.rb', 'pattern: eval($A)', '   def f\n+    eval(a)'],
  ['a.py', ANY_POST, 'post(url)'],
])('a hunk of %s is read though it is no whole file: %j in %j', async (path, source, code) => {
  expect(await hold(source, [{ path, code }])).toMatchObject({
    status: 'active',
    reason: expect.stringContaining("the model's own example of the fix, as no real one was found"),
  });
});

const code = '+post(url, json=a)';

test.each([
  ['only removed code', NO_TIMEOUT, [{ code: '-post(url)\n+send(url)' }], {}, 'refused', 'objected to in #1'],
  ['only the context', NO_TIMEOUT, [{ code: ' post(url)\n+send(url)' }], {}, 'refused', 'objected to in #1'],
  [
    'one thread of three',
    NO_TIMEOUT,
    [{ code }, { code: '+a()' }, { code: '+b()' }],
    {},
    'refused',
    'in #2, #3',
  ],
  [
    'the suggestion',
    ANY_POST,
    [{ code, suggestion: 'post(url, json=a, timeout=1)' }],
    {},
    'refused',
    'fix that was suggested in #1',
  ],
  [
    'no suggestion of several lines',
    NO_TIMEOUT,
    [{ code: '+post(\n+  url,\n+)', suggestion: 'post(\n  url,\n  timeout=1,\n)' }],
    {},
    'active',
    'not the fix that was suggested in #1',
  ],
  [
    'the fix in the repository',
    ANY_POST,
    [{ code }],
    { 'a.py': 'b = 1\npost(url, json=a, timeout=1)' },
    'refused',
    'fixed code at a.py:2',
  ],
  [
    'the offence, never fixed',
    NO_TIMEOUT,
    [{ code }],
    { 'a.py': 'post(url, json=a)' },
    'active',
    'Other matches in the repository: 0',
  ],
  [
    'what an unmerged change replaced',
    NO_TIMEOUT,
    [{ code: `-post(url)\n${code}` }],
    { 'a.py': 'post(url)' },
    'active',
    'repository: 1',
  ],
  ['much old code', NO_TIMEOUT, [{ code }], { 'b.py': 'post(b)\n'.repeat(88) }, 'active', 'repository: 88'],
])('a rule that matches %s', async (_, source, offences, files, status, reason) => {
  expect(await hold(source, offences, files)).toEqual({ status, reason: expect.stringContaining(reason) });
});

test.each([
  ['post(url, timeout=1)', "matches the model's own example"],
  ['', 'no fixed code to try it on'],
])('with no real fix, the example %j is not enough', async (example, reason) => {
  expect(await hold(ANY_POST, [{ code }], {}, example)).toEqual({
    status: 'refused',
    reason: expect.stringContaining(reason),
  });
});

test.each([
  ['its own example', 'post(a)', 'post(a, timeout=1)', '', 'active', 'repository: 0'],
  ['old code alone', '', 'post(a, timeout=1)', 'post(b)\n'.repeat(88), 'active', 'repository: 88'],
  ['nothing', 'get(a)', 'post(a, timeout=1)', '', 'refused', 'matches neither'],
  ['its own fix', 'post(a)', 'post(a, wait=1)', '', 'refused', 'example of the fixed code'],
])('for a lesson in words alone, a rule that matches %s', async (_, broken, fixed, old, status, reason) => {
  expect(
    await hold(
      `language: Python\nrule:\n${NO_TIMEOUT.replace(/^/gm, '  ')}`,
      [],
      { 'a.py': old },
      fixed,
      broken,
    ),
  ).toEqual({
    status,
    reason: expect.stringContaining(reason),
  });
});

test('a large repository is sampled evenly, and a small one read whole', () => {
  expect([sampleOf([1, 2, 3, 4, 5, 6], 2), sampleOf([1, 2], 3)]).toEqual([
    [3, 6],
    [1, 2],
  ]);
});
