import { outline } from '@precedent/source';
import { codeHashOf } from './code-hash.js';
import { locateQuote } from './locate-quote.js';
import { secretFindings } from './secret-findings.js';

async function hashOf(path: string, diff: string, quote: string) {
  let [oldLine, newLine] = [0, 0];
  const rows = diff.split('\n').map((line) => {
    const text = line.slice(1);
    if (line.startsWith('+')) return { kind: 'added', text, newLine: ++newLine };
    if (line.startsWith('-')) return { kind: 'removed', text, oldLine: ++oldLine };
    return { kind: 'context', text, oldLine: ++oldLine, newLine: ++newLine };
  });
  const head = rows.filter(({ kind }) => kind !== 'removed').map(({ text }) => text);
  const file = { path, hunks: [], rows, definitions: await outline(path, head) };
  return codeHashOf(file, locateQuote(rows, { quote, line: 0, side: 'new' }));
}

// Each diff is hashed as it is, and again with SAFE edited.
test.each([
  ['the line above, in a script', 'a.sh', '+cmd=SAFE\n+eval "$cmd"', 'eval "$cmd"', true],
  [
    'a function that top-level code calls',
    'a.js',
    ' function f() { return SAFE; }\n+eval(f());',
    'eval(f());',
    true,
  ],
  ['the same function', 'a.js', ' function f() {\n   c = SAFE;\n+  eval(c);\n }', 'eval(c);', true],
  [
    'another function',
    'a.js',
    ' function f() {\n+  eval(c);\n }\n function g() { SAFE; }',
    'eval(c);',
    false,
  ],
  ['quoted code past the end of a function', 'a.js', ' function f() {}\n+eval(SAFE);', 'f() {}\neval(', true],
  [
    'the file, for a line removed above a function',
    'a.js',
    ' c = SAFE;\n-guard(c);\n function f() {}',
    'guard(c);',
    true,
  ],
  [
    'the file, for a line removed inside one',
    'a.js',
    ' c = SAFE;\n function f() {\n-  guard();\n }',
    'guard();',
    false,
  ],
  ['the quoted line of a deleted file', 'a.sh', '-require_role SAFE', 'require_role', true],
])(
  'the hash follows only the code that a finding rests on: an edit to %s',
  async (_, path, diff, quote, differs) => {
    const edited = await hashOf(path, diff.replace('SAFE', 'input'), quote);
    expect(edited !== (await hashOf(path, diff, quote))).toBe(differs);
  },
);

test('a secret is the same code whatever is around it, until it is swapped', () => {
  const hash = (other: string, fingerprint: string) => {
    const secrets = [{ line: 2, kind: 'token', fingerprint }];
    const file = { path: '.env', hunks: [], lines: [other, 'KEY=[REDACTED:token]'], secrets };
    return secretFindings({ messageSecrets: [] }, [file])[0].codeHash;
  };
  expect(hash('A=1', 'aaaa')).toBe(hash('A=2', 'aaaa'));
  expect(hash('A=1', 'aaaa')).not.toBe(hash('A=1', 'bbbb'));
});
