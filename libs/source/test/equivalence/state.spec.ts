import { clustersOf, hits } from './keys.js';

const change = (text) => [text.replace('EDIT', '0'), text.replace('EDIT', '1')];

const TS = (code) =>
  `class A {\n  rows = [];\n  f() { return this.rows + EDIT; }\n\n  g() { ${code}; OTHER; }\n}\n`;
const PY = (code) =>
  `class A:\n  rows = []\n  def f(self):\n    return self.rows + EDIT\n\n  def g(self):\n    ${code}\n    OTHER\n`;
const GO = (code) =>
  `package a\nfunc (a A) f() int { return a.rows + EDIT }\n\nfunc (a A) g() { ${code}; OTHER() }\n`;
const SUITES = (above, own, other) =>
  `${above}\ndescribe('a', () => {\n  ${own}\n  it('b', () => app + EDIT);\n});\n${other}\n`;

test.each([
  ['ts', TS('this.rows = []'), true],
  ['ts', TS('this.rows!.push(1)'), true],
  ['ts', TS('this.rows?.push(1)'), true],
  ['ts', TS('[this.rows, b] = c'), true],
  ['ts', TS('delete this.rows[0]'), true],
  ['ts', TS('++this.rows'), true],
  ['ts', TS('const { rows } = this; rows.push(1)'), true],
  ['ts', TS('const { rows } = this'), false],
  ['ts', TS('const rows = []; rows.push(1)'), false],
  ['py', PY('self.rows, b = c'), true],
  ['py', PY('self.rows: list = []'), true],
  ['py', PY('for self.rows in b: pass'), true],
  ['py', PY('with b as self.rows: pass'), true],
  ['py', PY('for b in self.rows: pass'), false],
  ['py', PY('del self.rows[0]'), true],
  ['py', PY('rows = self.rows; rows.append(1)'), true],
  ['py', PY('rows = self.rows'), false],
  ['py', PY('h(rows=1)'), false],
  ['py', 'n = 1\ndef f():\n  return n + EDIT\ndef g():\n  global n\n  n, m = OTHER\n', true],
  ['py', 'n = 1\ndef f():\n  return n + EDIT\ndef g():\n  h(n=OTHER)\n', false],
  ['go', GO('a.rows, err = h()'), true],
  ['go', GO('a.rows &^= 1'), true],
  ['go', GO('read(&a.rows)'), true],
  ['go', GO('delete(a.rows, 1)'), true],
  ['go', GO('b[a.rows] = 1'), false],
  ['java', 'class A {\n  int n;\n  int f() { return n + EDIT; }\n  void g() { n = OTHER; }\n}\n', true],
  [
    'php',
    '<?php\nclass A {\n  function f() { return $this->n + EDIT; }\n  function g() { $this->n = OTHER; }\n}\n',
    true,
  ],
  [
    'php',
    '<?php\nclass A {\n  function f() { return $this->n + EDIT; }\n  function g() { $this->n .= OTHER; }\n}\n',
    true,
  ],
  ['ts', SUITES('', 'const app = OTHER;', ''), true],
  ['ts', SUITES('const app = OTHER;', '', ''), true],
  ['ts', SUITES('', "let app; it('c', () => { app = OTHER; });", ''), true],
  [
    'ts',
    SUITES('let app;', '', "describe('c', () => { const n = OTHER; beforeEach(() => { app = n; }); });"),
    true,
  ],
  ['ts', SUITES('', 'let app;', "test.beforeEach('c', () => OTHER);"), true],
  ['ts', SUITES('', 'let app;', "describe('c', () => { const app = OTHER; });"), false],
  [
    'ts',
    SUITES('', 'let app;', 'describe(C.name, () => { let app; beforeEach(() => { app = OTHER; }); });'),
    false,
  ],
])('in .%s, the edit in %j rests on OTHER: %s', async (extension, text, isNeeded) => {
  const [one, other] = ['x', 'y'].map((name) => ({
    [`a.${extension}`]: change(text.replace('OTHER', name)),
  }));

  expect(hits(await clustersOf(one), await clustersOf(other))).toBe(!isNeeded);
});
