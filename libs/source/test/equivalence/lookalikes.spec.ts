import { digestOfFile } from '../../src/index.js';
import { clustersOf, hits, keysOf } from './keys.js';

const digestOf = (extension, text) => digestOfFile(`a.${extension}`, text.split('\n'));

describe('what a grammar reads alike and the language does not', () => {
  test.each([
    ['tsx', 'function f() { return <a/> }', 'function f() { return\n<a/> }'],
    ['js', 'function f() { return <a/> }', 'function f() { return\n<a/> }'],
    ['ts', 'function f() { return /a/.test(b) }', 'function f() { return\n/a/.test(b) }'],
    ['ts', 'function f() { return a }', 'function f() { return /*\n*/ a }'],
    ['ts', 'function f() { return inner }', 'function f() { return\ninner }'],
    ['ts', 'function f() { throw a }', 'function f() { throw\na }'],
    ['ts', 'function* f() { yield* a }', 'function* f() { yield\n* a }'],
    ['ts', 'class A { async f() {} }', 'class A { async\nf() {} }'],
    ['ts', 'abstract class A {}', 'abstract\nclass A {}'],
    ['ts', 'f = () => ({ a: 1 })', 'f = () => { a: 1 }'],
    ['js', 'f = () => ({ a })', 'f = () => { a }'],
    ['js', 'f = () => ({ a: 1, b: 2 })', 'f = () => { a: 1, b: 2 }'],
    ['js', '({ a } = b)', '{ a } = b'],
    ['js', 'x = a ?? (b || c)', 'x = a ?? b || c'],
    ['js', 'x = a /* c */ ?? (b || c)', 'x = a /* c */ ?? b || c'],
    ['js', 'x = a ?? (b /* c */ || c)', 'x = a ?? b /* c */ || c'],
    ['js', '({} || a) || b', '{} || a || b'],
    ['js', '(function () {}) || a', 'function () {} || a'],
    ['js', 'x = 010', 'x = 010.0'],
    ['js', 'x = 1n', 'x = 1'],
    ['js', 'x = `${a} ${b}`', 'x = `${a}${b}`'],
    ['js', 'class A { static; a }', 'class A { static\n a }'],
    ['js', 'class A { get; a() {} }', 'class A { get\n a() {} }'],
    ['js', 'x = (-a) ** b', 'x = -a ** b'],
    ['js', 'a && (b = c)', 'a && b = c'],
    ['js', 'x = "é😀" + a', 'x = "é😀" + b'],
    ['js', '/** @type {A} */\nlet a', '/* @type {A} */\nlet a'],
    ['js', '// a b()\nc()', '// a\rb()\nc()'],
    ['py', '# a import b\nc()', '# a\rimport b\nc()'],
    ['py', '#!/bin/python\na()', '\n#!/bin/python\na()'],
    ['py', 'if a: f = lambda: 1', 'if a: f = lambda:\n  1'],
    ['py', 'if a: b: int', 'if a: b:\n  int'],
    ['py', 'if a: b  # pragma: no cover', 'if a:\n  b  # pragma: no cover'],
    ['py', 'def f():\n  a = 1  # type: int\n  b', 'def f():\n  a = 1\n  # type: int\n  b'],
    ['py', 'x = (y := a if b else c), d', 'x = y := a if b else c, d'],
    ['py', 'x = (y := a)', 'x = y := a'],
    ['py', 'def f(): return (yield a)', 'def f(): return yield a'],
    ['py', '"""\n>>> f()\na \n"""', '"""\n>>> f()\na\n"""'],
    ['py', '""">>> f()\n  a"""', '""">>> f()\na"""'],
    ['py', '"""Usage:\n  a\n  b"""', '"""Usage:\na\nb"""'],
    ['py', 'x = b"a"', 'x = "a"'],
    ['py', '@a\n@b\ndef f(): pass', '@b\n@a\ndef f(): pass'],
    ['java', 'class A { /* \\u000a int a; */\n}', 'class A { // \\u000a int a;\n}'],
    ['java', 'class A { int a = b - -c; }', 'class A { int a = b-- - c; }'],
    ['go', 'package a\nfunc f() { switch g() {\n} }', 'package a\nfunc f() { switch g()\n{\n} }'],
    ['go', 'package a\nfunc f() { a.\nb() }', 'package a\nfunc f() { a\n.b() }'],
    ['java', 'class A { int a = f(g(b), c); }', 'class A { int a = f(g(b, c); }'],
    ['go', 'package a\nfunc f() { a = b - -c }', 'package a\nfunc f() { a = b--\nc }'],
    ['go', 'package a\nvar a = b < -c', 'package a\nvar a = b <-c'],
    ['go', 'package a\n// A.\n// +optional\nvar a int', 'package a\n// A. +optional\nvar a int'],
    ['rs', '/// a\nfn f() {}', '// a\nfn f() {}'],
    ['rs', '/// // a\n/// b();\nfn f() {}', '/// // a b();\nfn f() {}'],
    ['php', '<?php\n/** @Secure */\nfunction f() {}', '<?php\n/* @Secure */\nfunction f() {}'],
    ['php', '<?php\nf();', '\n<?php\nf();'],
    ['php', '<?php\nf();\n?>', '<?php\nf();\n?>\n\n'],
    ['php', '<?php\n#[A]\nfunction f() {}', '<?php\n# [A]\nfunction f() {}'],
    ['rb', 'f(1) + 2', 'f (1) + 2'],
    ['rb', 'a[1]', 'a [1]'],
    ['rb', 'f *a', 'f * a'],
    ['rb', 'f(a\n-b)', 'f(a -b)'],
    ['kt', 'fun f() { g { return@g } }', 'fun f() { g { return @g } }'],
    ['kt', 'val a = "$b $c"', 'val a = "$b$c"'],
    ['cs', '#if A\nclass B {}\n#endif\nclass C {}', '#if A\nclass B {}\nclass C {}\n#endif'],
    ['py', 'def f():\n  a\n  # noqa\nb(c, d)', 'def f():\n  a\n  # noqa\nb(c,\nd)'],
    ['mk', 'a:\n\tb', 'a:\n  b'],
    ['sh', 'a=1', 'a = 1'],
  ])('in .%s, %j is not %j', async (extension, one, other) => {
    expect(await digestOf(extension, one)).not.toBe(await digestOf(extension, other));
  });

  test.each([
    ['ts', 'x = "é😀"; f(a,b)', "x = 'é😀'\nf(a, b)"],
    ['ts', '/**\n * A.\n */\nf()', '\t/**\n\t * A.\n\t */\nf()'],
    ['ts', 'function f() { return\ng() }', 'function f() { return; g() }'],
    ['ts', 'f = a => a ? b : c', 'f = (a) => (a ? b : c)'],
    ['js', 'x = .50; f(a,b)', 'x = 0.5\nf(\n  a,\n  b,\n);'],
    ['py', 'if (a := b): c = (yield d)', 'if a := b:\n  c = yield d'],
    ['java', 'class A { int[] a={b.c,-1}; }', 'class A {\n  int[] a = { b.c, -1, };\n}'],
    ['kt', 'import a.b\nfun f(a:B?)=g(a!!,1)', 'import a.b\n\nfun f(a: B?) = g(\n  a!!,\n  1,\n)'],
    ['php', '<?php\nf(1,2);', '<?php\n\nf(1, 2);'],
  ])('in .%s, %j is still %j', async (extension, one, other) => {
    expect(await digestOf(extension, one)).toBe(await digestOf(extension, other));
  });
});

describe('the same edit in another place', () => {
  const change = (text) => [text.replace('EDIT', '0'), text.replace('EDIT', '1')];
  const FILLER = 'a\nb\nc\nd\ne\nf\ng\nh\n';

  test.each([
    ['a.toml', `[dev]\n${FILLER}debug = EDIT\n`, 'dev', 'live', false],
    ['a.sh', `cd /tmp\n${FILLER}rm -rf EDIT*\n`, '/tmp', '/', false],
    ['a.yml', `kind: Job\n${FILLER}spec:\n  replicas: EDIT\n`, 'Job', 'Deployment', false],
    ['Dockerfile', `USER app\n${FILLER}RUN go EDIT\n`, 'app', 'root', false],
    ['a.md', `# One\n${FILLER}It is EDIT.\n`, 'One', 'Two', true],
  ])('in %s, %j with %j turned into %j is the same: %s', async (path, text, from, to, isSame) => {
    const earlier = await clustersOf({ [path]: change(text) });

    expect(hits(earlier, await clustersOf({ [path]: change(text.replace(from, to)) }))).toBe(isSame);
  });

  test('is another edit under another heading of one file', async () => {
    const section = (name, value) => `[${name}]\n${FILLER}debug = ${value}\n${FILLER}`;
    const file = (value) => section('dev', value) + section('live', value);

    expect(new Set(keysOf(await clustersOf({ 'a.ini': [file(0), file(1)] }))).size).toBe(2);
  });

  test('is another edit for a route that is now shadowed, and the same for a test', async () => {
    const isSame = async (callee) => {
      const [any, one] = [`${callee}('/:id', () => 1);\n`, `${callee}('/new', () => 2);\n`];
      return hits(
        await clustersOf({ 'a.ts': [any, one + any] }),
        await clustersOf({ 'a.ts': [any, any + one] }),
      );
    };

    expect([await isSame('app.get'), await isSame('test')]).toEqual([false, true]);
  });

  test.each([
    ["import limit from './cap.js';", 'export default VALUE;'],
    ["import limit from './cap.js';", 'export default function most() { return VALUE; }'],
    ["import { limit } from './cap.js';", 'const most = VALUE;\nexport { most as limit };'],
    ["const limit = require('./cap');", 'module.exports = VALUE;'],
  ])('after %s rests on %j', async (importing, exporting) => {
    const keyWith = async (value) => {
      const files = { 'a.js': change(`${importing}\nconst f = () => limit + EDIT;\n`) };
      return keysOf(
        await clustersOf({ ...files, 'cap.js': ['', `${exporting.replace('VALUE', value)}\n`] }),
      )[0];
    };

    expect(await keyWith('1')).not.toBe(await keyWith('2'));
  });
});
