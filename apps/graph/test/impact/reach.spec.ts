import { callersOf, callSitesIn } from '../../src/impact/call-sites.js';
import { impactOf, traceOf } from './graphs.js';

const CART = `import { round } from './money';
const rate = () => 1;
export function total() { return round(rate()); }
export function count() { return 'a b'; }
`;
const SHOP = {
  'money.ts': 'export const round = (n) => n;',
  'cart.ts': CART,
  'user.ts': 'export const name = 1; const rate = 2;',
  'index.ts': "export * from './cart'; export * from './user'; export * as cart from './cart';",
  'pay.ts':
    "import { total as sum } from './index';\nexport const pay = () => sum();\nexport const other = 1;",
  'page.ts': "import { pay } from './pay'; pay();",
  'about.ts': "import { other } from './pay'; other;",
  'badge.ts': "import { count, name } from './index'; count(name);",
  'spaced.ts': "import * as shop from './index'; shop.cart.count();",
};
const cart = (from, to) => ({ 'cart.ts': CART.replace(from, to) });

test.each([
  ['an exported function', cart('round(rate())', '0'), ['index.ts', 'page.ts', 'pay.ts']],
  ['a private helper', cart('=> 1', '=> 2'), ['index.ts', 'page.ts', 'pay.ts']],
  ['where an import comes from', cart('./money', 'decimal'), ['index.ts', 'page.ts', 'pay.ts']],
  [
    'an export that is withdrawn',
    cart('export function count', 'function count'),
    ['badge.ts', 'index.ts', 'spaced.ts'],
  ],
  [
    'a line break that ends a return',
    cart('return round', 'return\nround'),
    ['index.ts', 'page.ts', 'pay.ts'],
  ],
  ['a space in a string', cart('a b', 'ab'), ['badge.ts', 'index.ts', 'spaced.ts']],
  [
    'code that runs on loading',
    cart('const rate', 'patch();\nconst rate'),
    ['badge.ts', 'index.ts', 'page.ts', 'pay.ts', 'spaced.ts'],
  ],
  ['comments and layout', cart('{ return round', '{\n  // Why.\n  return round'), []],
  ['a new line in the barrel', { 'index.ts': `${SHOP['index.ts']} export * from './money';` }, []],
  [
    'a line taken from the barrel',
    { 'index.ts': SHOP['index.ts'].replace("export * from './user';", '') },
    ['badge.ts'],
  ],
])('a change to %s reaches only its users', async (_, edits, amber) => {
  expect((await impactOf(SHOP, edits)).amber).toEqual(amber);
});

test.each([
  ['const a = 1\nconst b = f(a)\n', 'const a = 1;\nconst b = f(a);\n', false],
  ['function f() {\n  g()\n  return\n}', 'function f() {\n  g(); // Why.\n  return;\n}', false],
  ['function f() { return 1 }', 'function f() { return 1; }', false],
  ['function f() {\n  if (a)\n  g();\n}', 'function f() {\n  if (a);\n  g();\n}', true],
  ['function f() {\n  a\n  (b);\n}', 'function f() {\n  a;\n  (b);\n}', true],
  ['function f() {\n  return g();\n}', 'function f() {\n  return;\n  g();\n}', true],
  ['const a = `x\ny`', 'const a = `x;\ny`', true],
  ["const a = '{x}'", "const a = '{x;}'", true],
])('from %j to %j, a semicolon is a change of code: %s', async (before, after, isCode) => {
  const { touched } = await traceOf({ 'a.ts': before }, { 'a.ts': after });
  expect(touched.get('a.ts').isCode).toBe(isCode);
});

test('every file has its distance, colour and reason, and only one at risk can be red', async () => {
  const fragile = { 'pay.ts': ['Reverted twice.'], 'about.ts': ['Reverted.'], 'money.ts': ['Reverted.'] };
  const { node, edges, omitted } = await impactOf(SHOP, cart('=> 1', '=> 2'), {}, fragile);

  expect(['cart.ts', 'money.ts', 'index.ts', 'pay.ts', 'about.ts'].map(node)).toMatchObject([
    { distance: 0, risk: 'amber', reasons: ['Changes `total`.'] },
    { distance: 1, risk: 'green', relation: 'dependency' },
    { distance: 1, risk: 'amber', reasons: ['Re-exports `total` from cart.ts (line 1).'] },
    {
      distance: 2,
      risk: 'red',
      reasons: [
        'Uses `total` from index.ts (line 1), which the change to cart.ts reaches.',
        'Reverted twice.',
      ],
    },
    { distance: 3, risk: 'green' },
  ]);
  expect(edges).toEqual(
    expect.arrayContaining([
      { from: 'pay.ts', to: 'index.ts' },
      { from: 'cart.ts', to: 'money.ts' },
    ]),
  );
  expect([node('user.ts'), omitted]).toEqual([undefined, undefined]);
});

test('a changed document is green, unless code imports it', async () => {
  const base = { 'README.md': 'a', 'help.md': 'a', 'ci.yml': 'a', 'a.ts': "import help from './help.md';" };
  const { node } = await impactOf(base, { 'README.md': 'b', 'help.md': 'b', 'ci.yml': 'b' });

  expect(Object.keys(base).map((path) => node(path).risk)).toEqual(['green', 'amber', 'amber', 'amber']);
});

test('in a cycle, a file is not said to be reached by its own change', async () => {
  const base = {
    'a.ts': "import { b } from './b'; export const a = () => b(1);",
    'b.ts': "import { a } from './a'; export const b = () => a();",
  };
  const { node } = await impactOf(base, { 'a.ts': base['a.ts'].replace('1', '2') });

  expect(node('a.ts').reasons).toEqual(['Changes `a`.']);
  expect(node('b.ts').reasons).toEqual(['Uses `a` from a.ts (line 1).']);
});

test('call sites are found through a barrel, under the name that the caller uses', async () => {
  const callers = callersOf(await traceOf(SHOP, cart('=> 1', '=> 2')));

  expect(callers.flatMap((caller) => callSitesIn(SHOP[caller.path], caller))).toEqual([
    { of: 'cart.ts', path: 'pay.ts', line: 2, text: 'export const pay = () => sum();' },
  ]);
});

/** In each, `ONE` becomes `TWO` in the first file, which reaches the files named `hit` and no other. */
test.each([
  [
    'CommonJS',
    {
      'a.js': 'function f() { ONE } function g() {} module.exports = { f, g };',
      'barrel-hit.js': "module.exports = { ...require('./a') };",
      'hit.js': "const { f } = require('./barrel-hit'); f();",
      'esm-hit.js': "import a from './a'; a.f();",
      'lazy-hit.js': "export async function x() { const { f } = await import('./a'); }",
      'load-hit.js': "require('./a');",
      'safe.js': "const a = require('./a'); a.g();",
      'lazy.js': "exports.x = () => require('./a').g();",
    },
  ],
  [
    'a whole CommonJS module',
    { 'a.js': 'module.exports = () => ONE;', 'hit.js': "const a = require('./a'); a();" },
  ],
  [
    'a stylesheet',
    { 'a.css': 'ONE', 'hit.ts': "import './a.css';", 'too-hit.ts': "import a from './a.css';" },
  ],
  [
    'a cycle of namespaces',
    {
      'a.ts': "export * as b from './b-hit'; export const x = ONE;",
      'b-hit.ts': "export * as a from './a'; export * from './a';",
      'hit.ts': "import { a } from './b-hit'; a.b.x;",
    },
  ],
  [
    'Python',
    {
      'p/a.py': 'try:\n    def f():\n        return ONE\nexcept E:\n    pass\ndef g():\n    "Not f."\n',
      'p/__init__.py': 'from .a import *\n',
      'hit.py': 'from p import f\n',
      'dotted-hit.py': 'import p.a\nprint(f"{p.a.f()}")\n',
      'safe.py': 'from p import g, a\na.g()\n',
    },
  ],
  [
    'Go',
    {
      'p/method.go': 'package p\nfunc (c *Cart) Total() int { return ONE }',
      'go.mod': 'module m',
      'p/type-hit.go': 'package p\ntype Cart struct{}\nfunc New() *Cart { return nil }\nfunc Other() {}',
      'hit.go': 'package main\nimport "m/p"\nfunc a() { p.New().Total() }',
      'safe.go': 'package main\nimport "m/p"\nfunc b() { p.Other() }',
    },
  ],
  [
    'Rust',
    {
      'src/a.rs': '#[derive(ONE)]\npub struct S;\npub fn g() {}',
      'src/lib.rs': 'mod a; pub use a::*;',
      'src/hit.rs': 'use crate::S;',
      'src/path-hit.rs': 'use crate::a; fn f() -> a::S {}',
      'src/safe.rs': 'use crate::a::*; fn f() { g() }',
    },
  ],
  [
    'Kotlin',
    {
      'A.kt': 'package p\nfun f() = ONE\nfun g() = 1',
      'hit.kt': 'import p.*\nval x = f()',
      'safe.kt': 'import p.g\nval y = g()',
    },
  ],
  [
    'Ruby',
    {
      'lib/a.rb': 'module M\n class A\n  X = ONE\n end\n class B; end\nend',
      'lib/all-hit.rb': "require 'a'",
      'spec/hit.rb': "require 'all-hit'\nM::A.new",
      'spec/safe.rb': "require 'all-hit'\nM::B.new",
    },
  ],
])('%s', async (_, base) => {
  const [[path, text]] = Object.entries(base);
  const { amber } = await impactOf(base, { [path]: text.replace('ONE', 'TWO') });

  expect(amber).toEqual(
    Object.keys(base)
      .filter((each) => each.includes('hit'))
      .sort(),
  );
});

test("Python's indentation is code", async () => {
  const base = { 'a.py': 'def f():\n    if x:\n        y()\n        z()\n', 'b.py': 'from a import f' };

  expect((await impactOf(base, { 'a.py': base['a.py'].replace('    z', 'z') })).amber).toEqual(['b.py']);
  expect((await impactOf(base, { 'a.py': base['a.py'].replace('y()', 'y( )  # Why.\n') })).amber).toEqual([]);
});

describe('what is gone', () => {
  const base = {
    'a.ts': 'export const a = 1;',
    'b.ts': "import { a } from './a';\nexport const b = a;",
    'c.ts': "import { b } from './b';",
  };

  test('a deleted file is missed by those who still import it', async () => {
    const { node, amber } = await impactOf(base, { 'a.ts': null });

    expect([amber, node('b.ts').reasons]).toEqual([
      ['b.ts', 'c.ts'],
      ['Uses `a` from a.ts (line 1), which is deleted.'],
    ]);
  });

  test('so is a renamed one, under its new name', async () => {
    const { node, edges } = await impactOf(base, { 'z.ts': base['a.ts'] }, { 'z.ts': 'a.ts' });

    expect(node('b.ts')).toMatchObject({
      distance: 1,
      reasons: ['Uses `a` from a.ts (line 1), which is renamed to z.ts.'],
    });
    expect([node('a.ts'), edges[0]]).toEqual([undefined, { from: 'b.ts', to: 'z.ts' }]);
  });

  test.each([
    ['whose importers follow', 'z.ts', { 'b.ts': base['b.ts'].replace('./a', './z') }],
    ['that resolves as before', 'a/index.ts', {}],
  ])('a rename %s affects nobody', async (_, path, edits) => {
    expect((await impactOf(base, { [path]: base['a.ts'], ...edits }, { [path]: 'a.ts' })).amber).toEqual([]);
  });

  test.each([
    ['go', 'package p\nfunc F() {}', 'package p', 'package p\nvar x = F'],
    ['java', 'package p; class F {}', 'package p; class G {}', 'package p; class B { F f; }'],
  ])('a name removed in %s is missed with no import', async (extension, before, after, user) => {
    const files = { [`a.${extension}`]: before, [`b.${extension}`]: user };

    expect((await impactOf(files, { [`a.${extension}`]: after })).amber).toEqual([`b.${extension}`]);
  });
});

test('a wide impact keeps the files at risk, and counts what it leaves out', async () => {
  const users = (count, name) =>
    Array.from({ length: count }, (_, n) => [`${name}${n}.ts`, `import { ${name} } from './cart';`]);
  const base = { 'cart.ts': CART, ...Object.fromEntries([...users(20, 'count'), ...users(310, 'total')]) };
  const { nodes, node, amber, omitted } = await impactOf(
    base,
    cart('=> 1', '=> 2'),
    {},
    { 'total309.ts': ['Reverted.'] },
  );

  expect([nodes.length, amber.length, node('total309.ts').risk]).toEqual([301, 299, 'red']);
  expect(omitted).toEqual({ nodes: 30, atRisk: 10, edges: 0 });
});
