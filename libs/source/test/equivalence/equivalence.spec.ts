import { digestOfFile } from '../../src/index.js';
import { clustersOf, hits, keysOf } from './keys.js';

const areEquivalent = async (extension, one, other) =>
  (await digestOfFile(`a.${extension}`, one.split('\n'))) ===
  (await digestOfFile(`a.${extension}`, other.split('\n')));

test.each([
  ['ts', "f('it\\'s', [1,2], x => x);", 'f(\n  "it\'s",\n  [1, 2,],\n  (x) => x,\n)'],
  ['ts', 'const a = b && c || d', 'const a = (b && c) || d;'],
  ['ts', 'function f() { return a + b }', 'function f() {\n  return (\n    a + b\n  );\n}'],
  ['ts', "x = { 'a': 0XFF, b: new B }", 'x = { a: 0xff, b: new B() };'],
  [
    'ts',
    'type A = 1 | 2; interface B { a: 1, b: 2 }',
    'type A =\n  | 1\n  | 2;\ninterface B {\n  a: 1;\n  b: 2;\n}',
  ],
  ['ts', 'a();\n[1].map(f);', 'a()\n;[1].map(f)'],
  ['ts', '// one two\n// three\nf()', '/* one\n * two three */\nf()'],
  ['tsx', 'x = <p>a <b>c</b> d</p>', "x = (\n  <p>\n    a{' '}\n    <b>c</b> d\n  </p>\n)"],
  ['py', "if (a):\n  f('b',c)", 'if a:\n    f(\n        "b",\n        c,\n    )'],
  ['py', 'x = a + \\\n  b', 'x = (\n    a\n    + b\n)'],
  ['py', 'a, b = c, d', '(\n    a,\n    b,\n) = (\n    c,\n    d,\n)'],
  ['py', "f('a')  # noqa", 'f("a")  # noqa'],
  ['ts', "// @ts-expect-error\nf('a', b => c)", '// @ts-expect-error\nf("a", (b) => c);'],
  ['ts', 'x = a || (b || c)', 'x = a || b || c'],
  ['ts', 'x = [.5, 1.50, 2., 3.0, 1E+3]', 'x = [0.5, 1.5, 2, 3, 1e3]'],
  ['ts', 'it.each`\n  a\n  ${1}\n`()', 'it.each`\n\ta\n\t${1}\n`()'],
  ['py', 'x = [.5, 2., 1E+3]', 'x = [0.5, 2.0, 1e3]'],
  ['py', 'def f(): return 1', 'def f():\n    return 1'],
  ['py', 'x = (a, b if c else d)', 'x = (a, (b if c else d))'],
  ['py', 'def f():\n  """A.\n  b"""', 'def f():\n    """A.\n    b\n    """'],
  ['py', 'x = f(a)  # type: A', 'x = f(\n    a\n)  # type: A'],
  ['py', 'from a import b, c', 'from a import (\n    b,\n    c,\n)'],
  [
    'go',
    'package a\nfunc f(){if (a){b(1,2);c()}}',
    'package a\n\nfunc f() {\n\tif a {\n\t\tb(1,\n2,\n)\n\t\tc()\n\t}\n}',
  ],
  ['rs', 'fn f(a:u8){g(a);}', 'fn f(\n    a: u8,\n) {\n    g(a);\n}'],
  ['java', 'class A{int f(){return 1;}}', 'class A {\n  int f() {\n    return 1;\n  }\n}'],
  ['cs', 'class A{int F(){return 1;}}', 'class A\n{\n  int F()\n  {\n    return 1;\n  }\n}'],
  ['kt', 'fun f(a:Int){g(a)}', 'fun f(a: Int) {\n  g(a)\n}'],
  ['rb', 'class A\ndef f(a)\ng(a,1)\nend\nend', 'class A\n  def f(a)\n    g(a, 1)\n  end\nend'],
  ['php', '<?php\nfunction f($a){return [$a];}', '<?php\nfunction f($a)\n{\n  return [$a,];\n}'],
])('in .%s, %j is %j', async (extension, one, other) => {
  expect(await areEquivalent(extension, one, other)).toBe(true);
});

test.each([
  ['ts', 'function f() { return a }', 'function f() { return\na }'],
  ['ts', 'function f() { return (a) }', 'function f() { return\n(a) }'],
  ['ts', 'function* f() { yield a }', 'function* f() { yield\na }'],
  ['ts', 'async function f() {}', 'async\nfunction f() {}'],
  ['ts', 'a;\n(b)', 'a\n(b)'],
  ['ts', 'a++\nb', 'a\n++b'],
  ['ts', 'if (a) b()', 'if (a); b()'],
  ['ts', 'for (a;;) b()', 'for (;a;) b()'],
  ['ts', 'x = (a + b) * c', 'x = a + b * c'],
  ['ts', 'x = a - (b - c)', 'x = a - b - c'],
  ['ts', 'x = a && (b || c)', 'x = a && b || c'],
  ['ts', 'x = a || (b, c)', 'x = a || b, c'],
  ['ts', 'x = 10', 'x = 1.0'],
  ['ts', 'x = 1.0e10', 'x = 1.0e1'],
  ['ts', 'rows.each`\n a`', 'rows.each`\n  a`'],
  ['ts', 'it.each`\n ${`\n a`}`()', 'it.each`\n ${`\n  a`}`()'],
  ['py', 'x = 1.0', 'x = 1'],
  ['py', 'x = 1.05', 'x = 1.5'],
  ['py', 'if a: b()\nc()', 'if a:\n  b()\n  c()'],
  ['py', 'if a: b()\n  c()', 'if a:\n  b()\n  c()'],
  ['py', 'f = lambda: 1', 'f = lambda:\n  1'],
  ['py', 'x = (a if b else c)[0]', 'x = a if b else c[0]'],
  ['py', 'x = """a\n b"""', 'x = """a\n  b"""'],
  ['py', '"""A\n>>> if a:\n  b"""', '"""A\n>>> if a:\nb"""'],
  ['py', 'x = f(a)  # type: ignore', 'x = f(\n    a\n)  # type: ignore'],
  ['ts', 'f(g(a), b)', 'f(g(a, b)'],
  ['ts', 'x = (a?.b).c', 'x = a?.b.c'],
  ['ts', 'f((a, b))', 'f(a, b)'],
  ['ts', 'f = () => ({})', 'f = () => {}'],
  ['ts', 'f = (async) => 1', 'f = async () => 1'],
  ['ts', 'x = [a,,]', 'x = [a,]'],
  ['ts', 'x = [,]', 'x = []'],
  ['ts', 'x = { a: "b" }', 'x = { a: b }'],
  ['ts', 'x = "a  b"', 'x = "a b"'],
  ['ts', 'x = `${a} ${b}`', 'x = `${a}  ${b}`'],
  ['ts', 'x = `a\n b`', 'x = `a\n  b`'],
  ['ts', 'type A = `${B} ${C}`', 'type A = `${B}${C}`'],
  ['ts', 'x = /a b/', 'x = /a  b/'],
  ['ts', '"use strict"', '("use strict")'],
  ['ts', '// in cents\nf()', '// in euros\nf()'],
  ['ts', '// f()\ng()', 'f()\ng()'],
  ['ts', '// eslint-disable-next-line\nf(a, b)', '// eslint-disable-next-line\nf(a,\nb)'],
  ['ts', 'f() // eslint-disable-line\ng()', 'f()\n// eslint-disable-line\ng()'],
  ['tsx', 'x = <p><a/> <b/></p>', 'x = <p><a/>\n<b/></p>'],
  ['py', 'if a:\n  b()\n  c()', 'if a:\n  b()\nc()'],
  ['py', 'def f():\n  b()\n  c()', 'def f():\n  b()\n    c()'],
  ['py', 'class A:\n  x = 1\n  def f(): pass', 'class A:\n  x = 1\ndef f(): pass'],
  ['py', 'for a in b:\n  if c:\n    d()\n  else:\n    e()', 'for a in b:\n  if c:\n    d()\nelse:\n    e()'],
  ['py', 'x = (a,)', 'x = (a)'],
  ['py', '(a,) = b', '(a) = b'],
  ['py', 'f((a, b))', 'f(a, b)'],
  ['py', 'x = (a, b), c', 'x = a, b, c'],
  ['py', 'f(a, b)  # noqa', 'f(a,\n  b)  # noqa'],
  ['py', 'x = d[a,]', 'x = d[a]'],
  ['py', 'assert (a, b)', 'assert a, b'],
  ['py', 'x = r"\\""', "x = r'\"'"],
  ['py', 'x = f"{a}"', 'x = "{a}"'],
  ['py', 'x = (a +\n  b)', 'x = a +\n  b'],
  ['py', 'f(a,  # noqa\n  b)', 'f(a,  #noqa\n  b)'],
  ['go', '//go:build linux\n\npackage a', '// go:build linux\n\npackage a'],
  ['go', 'package a\nvar x = `a\n b`', 'package a\nvar x = `a\nb`'],
  ['go', 'package a\nfunc f() { return g() }', 'package a\nfunc f() { return\ng() }'],
  ['go', 'package a\nfunc f() { a := b - c }', 'package a\nfunc f() { a := b\n- c }'],
  ['go', 'package a\nfunc f() { a := b(c) }', 'package a\nfunc f() { a := b\n(c) }'],
  ['rs', 'fn f() -> u8 { g() }', 'fn f() -> u8 { g(); }'],
  ['rs', 'fn f() { m!(a,); }', 'fn f() { m!(a); }'],
  ['rs', 'fn f() { let a = (b,); }', 'fn f() { let a = (b); }'],
  ['rb', 'f -1', 'f - 1'],
  ['rb', 'x = <<A\n a\nA', 'x = <<A\n  a\nA'],
  ['java', 'class A { String a = """\n a\n"""; }', 'class A { String a = """\n  a\n"""; }'],
  ['cs', 'class A { string a = $"{b} {c}"; }', 'class A { string a = $"{b}  {c}"; }'],
  ['kt', 'val a = "$b $c"', 'val a = "$b  $c"'],
  ['kt', 'fun f() { return g() }', 'fun f() { return\ng() }'],
  ['kt', 'val a = b - c', 'val a = b\n- c'],
  ['php', '<?php $a = "$b $c";', '<?php $a = "$b  $c";'],
  ['ts', 'f(a,, ', 'f(a, , '],
  ['yml', 'a:\n  b: 1', 'a:\nb: 1'],
])('in .%s, %j is not %j', async (extension, one, other) => {
  expect(await areEquivalent(extension, one, other)).toBe(false);
});

describe('the context of an edit', () => {
  const FILES = {
    ts: `import { cap, other } from './cap.js';
const RATE = 2;
const UNUSED = 3;
let count = 0;
function scale(a) { return a * RATE; }
function reset() { count = 10; }
function apart() { return 4; }
export class Cart extends Base {
  fee = 5;
  tag = 6;
  total() {
    return cap(scale(this.fee)) + count + EDIT;
  }
  print() { return this.total() + 7; }
  name() { return 8; }
}
`,
    py: `from cap import cap, other
RATE = 2
UNUSED = 3
class Cart(Base):
    def __init__(self):
        self.fee = RATE

    def total(self):
        return cap(self.fee) + EDIT

    def name(self):
        return 8
`,
    go: `package a
import (
\t"fmt"
\t"os"
)
const rate = 2
const unused = 3
type Cart struct{ fee int }
func (c Cart) total() { fmt.Println(c.fee*rate + EDIT) }

func name() int { return 8 }
`,
    java: 'class A {\n  int rate = 2;\n  int unused = 3;\n  int total() { return rate + EDIT; }\n  int name() { return 8; }\n}\n',
    rb: 'class A\n  RATE = 2\n  def total\n    RATE + EDIT\n  end\n  def name\n    8\n  end\nend\n',
    rs: 'const RATE: u8 = 2;\nimpl A {\n  fn total() -> u8 { RATE + EDIT }\n  fn name() -> u8 { 8 }\n}\n',
    cs: 'class A {\n  int rate = 2;\n  int Total() { return rate + EDIT; }\n  int Name() { return 8; }\n}\n',
    kt: 'class A {\n  val rate = 2\n  fun total() = rate + EDIT\n  fun name() = 8\n}\n',
    php: '<?php\nclass A {\n  const RATE = 2;\n  function total() { return self::RATE + EDIT; }\n  function name() { return 8; }\n}\n',
    sh: 'RATE=2\nUNUSED=3\n\n\n\n\ntotal() {\n  a\n  b\n  c\n  d\n  echo $RATE EDIT\n}\n',
  };
  const change = (text) => [text.replace('EDIT', '0'), text.replace('EDIT', '1')];

  test.each([
    ['ts', 'RATE = 2', 'RATE = 9', false],
    ['ts', 'a * RATE', 'a / RATE', false],
    ['ts', 'fee = 5', 'fee = 9', false],
    ['ts', 'count = 10', 'count = 9', false],
    ['ts', 'extends Base', 'extends Other', false],
    ['ts', '+ 7', '+ 9', false],
    ['ts', './cap.js', './hat.js', false],
    ['ts', 'import', '// @ts-nocheck\nimport', false],
    ['ts', 'const RATE', 'patchGlobals();\nconst RATE', false],
    ['ts', 'import', '// A header.\nimport', true],
    ['ts', 'cap, other', 'cap, more, other', true],
    ['ts', 'UNUSED = 3', 'UNUSED = 9', true],
    ['ts', 'return 4', 'return 9', true],
    ['ts', 'tag = 6', 'tag = 9', true],
    ['py', 'from cap', 'from hat', false],
    ['py', 'cap, other', 'cap, more', true],
    ['go', 'fee int', 'fee uint', false],
    ['go', '"fmt"', '"my/fmt"', false],
    ['go', '"os"', '"io"', true],
    ['sh', '=2', '=9', false],
    ['sh', '=3', '=9', false],
    ...['py', 'go', 'java', 'rb', 'rs', 'cs', 'kt', 'php'].flatMap((extension) => [
      [extension, '= 2', '= 9', false],
      [extension, ' 8', ' 9', true],
    ]),
  ])('in .%s, when the base turns %j into %j, is the same: %s', async (extension, from, to, isSame) => {
    const [path, text] = [`src/a.${extension}`, FILES[extension]];
    const before = await clustersOf({ [path]: change(text) });

    expect(text).toContain(from);
    expect(hits(before, await clustersOf({ [path]: change(text.replace(from, to)) }))).toBe(isSame);
  });

  test('takes in the folder only where a relative import is used', async () => {
    const isSameIn = async (extension, path) =>
      hits(
        await clustersOf({ [`src/a.${extension}`]: change(FILES[extension]) }),
        await clustersOf({ [path]: change(FILES[extension]) }),
      );

    expect([
      await isSameIn('ts', 'src/b.ts'),
      await isSameIn('ts', 'lib/a.ts'),
      await isSameIn('py', 'lib/a.py'),
    ]).toEqual([true, false, true]);
  });

  test('takes in what it uses of the other files of the change, and nothing else of them', async () => {
    const keyWith = async (limit, other) => {
      const cap = `const LIMIT = ${limit};\nexport const cap = (a) => a % LIMIT;\nexport const more = ${other};\n`;
      return keysOf(await clustersOf({ 'src/a.ts': change(FILES.ts), 'src/cap.ts': ['', cap] }))[0];
    };

    expect(await keyWith(1, 1)).toBe(await keyWith(1, 2));
    expect(await keyWith(1, 1)).not.toBe(await keyWith(2, 1));
  });

  test('takes in a file that is two imports away, a data file that it names, and a caller in another file', async () => {
    const keyWith = async ({ deep = 1, data = 1, caller = 1 }) => {
      const clusters = await clustersOf({
        'src/a.ts': change(FILES.ts),
        'src/cap.ts': [
          '',
          "import { DEEP } from './deep.js';\nexport const cap = () => DEEP + read('limits.json');\n",
        ],
        'src/deep.ts': ['', `export const DEEP = ${deep};\n`],
        'limits.json': ['', `[${data}]\n`],
        'src/pay.ts': [
          '',
          `import { Cart } from './a.js';\nexport const pay = (cart: Cart) => cart.total(${caller});\n`,
        ],
      });
      return keysOf(clusters)[0];
    };

    expect(
      new Set(await Promise.all([{}, {}, { deep: 2 }, { data: 2 }, { caller: 2 }].map(keyWith))).size,
    ).toBe(4);
  });

  test('in a bare patch is exact but for position', async () => {
    const patch = (text) => clustersOf({ 'a.ts': change(text) }, false);

    expect(hits(await patch(FILES.ts), await patch(`\n\n${FILES.ts}`))).toBe(true);
    expect(hits(await patch(FILES.ts), await patch(FILES.ts.replace('+ count', '+  count')))).toBe(false);
  });
});

test('statements that swap places are an edit, and new spacing is none', async () => {
  expect(keysOf(await clustersOf({ 'a.ts': ['check();\nsave();\n', 'save();\ncheck();\n'] }))).not.toEqual(
    [],
  );
  expect(keysOf(await clustersOf({ 'a.ts': ['check();\nsave();\n', 'check( )\n\nsave( )\n'] }))).toEqual([]);
});
