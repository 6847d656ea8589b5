import { readFileSync } from 'node:fs';
import { TESTING_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { readRules } from './read-rules.js';
import { rulesByPath } from './rule.js';
import { Search } from './search.js';
import { validRules } from './validate.js';

const matcher = new Matcher(TESTING_LIMITS);
afterAll(() => matcher[Symbol.dispose]());

async function linesMatched(source: string, path: string, code: string) {
  const hits = await new Search(matcher).find(await validRules(source, matcher), path, code);
  return hits.map(({ line }) => line);
}

test.each([
  ['a.ts', 'pattern: eval($A)', '// eval(a)\neval(a);'],
  ['a.tsx', 'language: TypeScript\nrule: { pattern: eval($A) }', '<a>eval(a)</a>;\neval(a);'],
  ['a.js', '{"language": "js", "rule": {"kind": "debugger_statement"}}', 'a;\ndebugger;'],
  ['a.py', '---\nlanguage: ts\npattern: f($A)\n---\nlanguage: py\npattern: g($A)\n---\n', 'f(1)\ng(1)'],
  ['a.py', 'utils:\n  one: &one { pattern: g($A) }\nrule: { any: [*one, matches: one] }', 'f(1)\ng(1)'],
  ['a.go', 'pattern: fmt.Println($A)', 'package a\nfunc f() { fmt.Println(1) }'],
  ['a.php', 'pattern: var_dump($$$)', '<?php\nvar_dump($a, $b);'],
  ['a.php', 'pattern: $A->save($$$);', '<?php\n$user->save();'],
  ['A.java', 'pattern: System.out.println($$$)', 'class A {\nvoid f() { System.out.println(1); } }'],
  ['a.rb', 'pattern: eval($A)', 'a = 1\neval(a)'],
  ['a.rs', 'pattern: $A.unwrap()', 'fn f() {\na.unwrap(); }'],
  ['A.cs', 'pattern: Console.WriteLine($$$)', 'class A {\nvoid F() { Console.WriteLine(1); } }'],
  ['a.py', 'pattern: f($A // $B)', 'f(a / 2)\nf(a // 2)'],
  ['a.rs', 'pattern: "fn $F<\'a>($X: &\'a str) {}"', "fn f() {}\nfn g<'a>(x: &'a str) {}"],
  ['a.ts', 'pattern: f(`(`, /[(]/)', 'f();\nf(`(`, /[(]/);'],
  ['a.kt', 'pattern: println($$$)', 'fun f() {\nprintln(1) }'],
])('in %s, %j matches the second line', async (path, source, code) => {
  expect(await linesMatched(source, path, code)).toEqual([2]);
});

test.each([
  ['id: a\nlanguage: Cobol\nrule: { kind: a }', 'Line 2 of the check: "language" must be one of'],
  ['id: a\nrules:\n  pattern: f()', 'Line 2 of the check: a rule file has no key "rules"'],
  ['id: a\nrule:\n  pattern: f({a: 1})', 'Line 3'],
  ['id: a\nrule:\n  pattern: f($$$', 'Line 3 of the check: the pattern lacks a closing ")"'],
  [
    'language: py\nrule:\n  pattern: f()\n  not:\n    hass: { kind: call }',
    'Line 5 of the check: unknown field `hass`',
  ],
  [
    'language: py\nrule:\n  kind: call\n  has:\n    kind: argumnt',
    'Line 5 of the check: Kind `argumnt` is invalid',
  ],
  ['language: py\nrule:\n  kind: call\n  has:\n    field: zz\n    kind: call', 'Line 5'],
  ['language: py\nrule:\n  kind: call\n  regex: po(st', 'Line 4'],
  ['pattern: f()\n---\nrule:\n  pattern: f($A)\nconstraints:\n  B: { regex: a }', 'Line 6'],
  ['rule: &a\n  not: *a', 'Line 1'],
  ['pattern: f("[REDACTED:GitHub token]")', 'Line 1 of the check: this looks like a secret'],
  ['id: a\nmessage: No rule.', '"rule" must be given'],
  ['severity: off\npattern: f()', 'no rule here that is switched on'],
  ['# Nothing yet', 'no rule here'],
  ['- pattern: f()', 'expected a rule'],
])('%j is refused with %j', async (source, message) => {
  await expect(validRules(source, matcher)).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringContaining(message),
  });
});

test('a fix holds the code as it was written, and shows where that is cut short', async () => {
  const rules = await validRules('pattern: f($$$A)\nfix: g($$$A)', matcher);
  const code = `'é😀'; f('a ,  b',\n  c);\nf();\nf(${'x'.repeat(121)});`;
  expect((await new Search(matcher).find(rules, 'a.ts', code)).map(({ texts }) => texts[2])).toEqual([
    "g('a ,  b', c)",
    'g()',
    `g(${'x'.repeat(120)}…)`,
  ]);
});

test.each([
  [undefined, 'src/a.py', 1],
  [undefined, 'src/a.ts', 0],
  [undefined, 'lib/a.py', 0],
  [undefined, 'src/tests/a.py', 0],
  ['src/api', 'src/api/a.py', 1],
  ['src/api', 'src/a.py', 0],
])('within %s, %s gets %d rules', (within, path, count) => {
  const rules = readRules("language: py\nfiles: ['./src/**']\nignores: ['**/tests/**']\npattern: f()");
  expect(rulesByPath(rules, within)(path)).toHaveLength(count);
});

test("the prompt's worked examples do what it says", async () => {
  const prompt = readFileSync(new URL('../../../../reasoning/prompts/check.md', import.meta.url), 'utf8');
  const [timeout, session] = [...prompt.matchAll(/```yaml\n([^]*?)```/g)].map(([, source]) => source);
  const requests = 'requests.post(a, timeout=1)\nrequests.get(a)\nrequests.put(a, **b)\nrequests.Session()';
  expect(await linesMatched(timeout, 'a.py', requests)).toEqual([2]);
  const handlers = '@app.get("/")\ndef a():\n    db = Session()\ndef b():\n    db = Session()';
  expect(await linesMatched(session, 'a.py', handlers)).toEqual([3]);
});
