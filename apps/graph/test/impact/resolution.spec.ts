import * as fc from 'fast-check';
import { ImportGraph } from '../../src/imports/import-graph.js';
import { edgesIn, factsOf } from './graphs.js';

const json = JSON.stringify;
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

test.each([
  [
    'TypeScript: suffixes, folders and other files',
    {
      'a.ts': `import b from './b.js'; import type { C } from './c'; import './d.css'; import e from './e.mjs';
        export * from './f/'; import g = require('./g'); import x from 'react'; import y from '../outside';`,
      ...empty('b.ts', 'c/index.tsx', 'd.css', 'e.mts', 'f.ts', 'f/index.ts', 'g.js', 'outside.ts'),
    },
    'a.ts',
    ['b.ts', 'c/index.tsx', 'd.css', 'e.mts', 'f/index.ts', 'g.js'],
  ],
  [
    'JavaScript: calls, but no comment, string or computed name',
    {
      'a.js': `const b = require('./b'); require('./c'); async function f() { await import(\`./d\`); }
        // require('./x')
        const text = "import x from './x'"; require('./x' + name); import(\`./x\${name}\`);`,
      ...empty('b.js', 'c.js', 'd.js', 'x.js'),
    },
    'a.js',
    ['b.js', 'c.js', 'd.js'],
  ],
  [
    'tsconfig: inherited paths with comments, the longest pattern, a cycle and a sibling',
    {
      'base.json': '',
      'tsconfig.base.json': `{ // shared
        "extends": "./web/tsconfig.app.json",
        "compilerOptions": { "baseUrl": "src", "paths": { "@/*": ["no/*", "*"], "@/ui/*": ["kit/*"], }, }, }`,
      'web/tsconfig.json': '{ "files": [] }',
      'web/tsconfig.app.json': json({ extends: '../tsconfig.base' }),
      'web/a.ts': `import '@/b'; import '@/ui/c'; import 'lib/d';`,
      ...empty('src/b.ts', 'src/kit/c.ts', 'src/ui/c.ts', 'src/lib/d.ts'),
    },
    'web/a.ts',
    ['src/b.ts', 'src/kit/c.ts', 'src/lib/d.ts'],
  ],
  [
    'workspaces: exports, built entries and private imports',
    {
      'app/package.json': json({ imports: { '#own/*': './own/*.js' } }),
      'app/a.ts': `import '@s/one'; import '@s/one/x/y'; import '@s/one/hidden'; import 'two'; import '#own/z'; import 'react';`,
      'one/package.json': json({
        name: '@s/one',
        exports: { '.': { import: './dist/index.js' }, './x/*': './src/*.ts' },
      }),
      'two/package.json': json({ name: 'two', main: 'lib/main.js' }),
      'fixtures/react/package.json': json({ name: 'react' }),
      'broken/package.json': '{{',
      ...empty('one/src/index.ts', 'one/src/y.ts', 'one/hidden.ts', 'two/src/main.ts', 'app/own/z.ts'),
      ...empty('fixtures/react/index.js'),
    },
    'app/a.ts',
    ['app/own/z.ts', 'one/src/index.ts', 'one/src/y.ts', 'two/src/main.ts'],
  ],
  [
    'Python: relative imports, submodules, and no sibling for the standard library',
    {
      'src/shop/api/a.py':
        'import json\nfrom . import (b,  # why\n  name)\nfrom ..c import *\ndef f():\n    import shop.d as d\n',
      ...empty(
        'src/shop/__init__.py',
        'src/shop/api/__init__.py',
        'src/shop/api/b.py',
        'src/shop/api/json.py',
      ),
      ...empty('src/shop/c.py', 'src/shop/d/__init__.py'),
    },
    'src/shop/api/a.py',
    ['src/shop/api/__init__.py', 'src/shop/api/b.py', 'src/shop/c.py', 'src/shop/d/__init__.py'],
  ],
  [
    'Python: a src layout, a namespace package and another project',
    {
      'tests/test_a.py': 'from ns.inner import b\nimport other\nimport helper\n',
      ...empty(
        'src/ns/inner/b.py',
        'libs/o/pyproject.toml',
        'libs/o/src/other/__init__.py',
        'tests/helper.py',
      ),
    },
    'tests/test_a.py',
    ['libs/o/src/other/__init__.py', 'src/ns/inner/b.py', 'tests/helper.py'],
  ],
  [
    'Go: the files that declare what is named, across modules',
    {
      'go.mod': 'module example.com/shop\n',
      'sub/go.mod': 'module example.com/sub/v2\n',
      'main.go': `package main
        import ("fmt"; "example.com/shop/go-cart"; _ "example.com/sub/v2")
        func main() { fmt.Println(cart.Total(), helper()) }`,
      'helper.go': 'package main\nfunc helper() int { return 1 }',
      'other.go': 'package main\nfunc other() {}',
      'go-cart/total.go': 'package cart\nfunc Total() int { return 1 }',
      'go-cart/tax.go': 'package cart\nfunc Tax() {}',
      'sub/sub.go': 'package sub\nfunc init() {}',
      'sub/sub_test.go': 'package sub',
    },
    'main.go',
    ['go-cart/total.go', 'helper.go', 'sub/sub.go'],
  ],
  [
    'Java and Kotlin: named, static, wildcard and the same package',
    {
      'A.java': `package p; import q.B; import static q.C.max; import r.*; import java.util.List;
        class A { D d; E e; s.F f; String x = "Unused"; }`,
      'B.java': 'package q; public class B {}',
      'C.java': 'package q; public class C {}',
      'D.kt': 'package r\nclass D',
      'E.java': 'package p; class E {}',
      'F.java': 'package s; public record F() {}',
      'Unused.java': 'package r; class Unused {}',
    },
    'A.java',
    ['B.java', 'C.java', 'D.kt', 'E.java', 'F.java'],
  ],
  [
    'Kotlin: aliases, functions and extensions',
    {
      'A.kt': 'package p\nimport q.B as Bee\nimport r.*\n// note\nfun a() = "x".shout() + limit',
      'B.kt': 'package q\nobject B',
      'C.kt': 'package r\nfun String.shout() = this',
      'D.kt': 'package p\nval limit = 1',
      'E.kt': 'package r\nfun unused() = 1',
    },
    'A.kt',
    ['B.kt', 'C.kt', 'D.kt'],
  ],
  [
    'Rust: groups, super, inline paths and another crate',
    {
      'Cargo.toml': '[package]\nname = "shop"',
      'pay/Cargo.toml': '[package]\nname = "shop-pay"\n[dependencies]\nname = "1"',
      'src/cart/a.rs': `use crate::{b::B, c::{self, deep::*}}; use super::d::D; use shop_pay::charge; use std::fmt; mod e;
        fn f() { crate::g::run(); } mod tests { use super::*; }`,
      ...empty('src/lib.rs', 'src/cart/mod.rs', 'src/b.rs', 'src/c/mod.rs', 'src/c/deep.rs', 'src/cart/d.rs'),
      ...empty('src/cart/a/e.rs', 'src/g.rs', 'pay/src/lib.rs'),
    },
    'src/cart/a.rs',
    [
      'pay/src/lib.rs',
      'src/b.rs',
      'src/c/deep.rs',
      'src/c/mod.rs',
      'src/cart/a/e.rs',
      'src/cart/d.rs',
      'src/g.rs',
    ],
  ],
  [
    'Ruby: requires, and constants by their nesting',
    {
      'lib/shop/a.rb': `require 'json'\nrequire 'shop/b'\nrequire_relative 'c'\nmodule Shop\n class A\n def f = D.new(Pay::E)\n end\nend`,
      'app/d.rb': 'module Shop\n class D; end\nend',
      'app/e.rb': 'class Pay::E; end',
      'app/other.rb': 'module Other\n class D; end\nend',
      ...empty('lib/shop/b.rb', 'lib/shop/c.rb'),
    },
    'lib/shop/a.rb',
    ['app/d.rb', 'app/e.rb', 'lib/shop/b.rb', 'lib/shop/c.rb'],
  ],
  [
    'PHP: use, groups, the same namespace and includes',
    {
      'A.php': String.raw`<?php namespace App; use Lib\{B, C as See}; require_once __DIR__ . '/inc/e.php';
        class A extends D { function f() { return \Other\f($this->Unused); } }`,
      'B.php': '<?php namespace Lib; class B {}',
      'C.php': '<?php namespace Lib { interface C {} }',
      'D.php': '<?php namespace App; class D {}',
      'F.php': '<?php namespace Other; function f() {}',
      'Unused.php': '<?php namespace App; class Unused {}',
      'inc/e.php': '<?php',
    },
    'A.php',
    ['B.php', 'C.php', 'D.php', 'F.php', 'inc/e.php'],
  ],
  [
    'C#: usings, outer namespaces, attributes and partial classes',
    {
      'A.cs': 'using Lib; namespace App.Web; [Audit] class A { B b; C c; D d; }',
      'Audit.cs': 'namespace Lib { class AuditAttribute {} }',
      'B1.cs': 'namespace Lib { partial class B {} }',
      'B2.cs': 'namespace Lib { partial class B {} }',
      'C.cs': 'namespace App; record C();',
      'D.cs': 'namespace Shared; enum D { X }',
      'Usings.cs': 'global using Shared;',
      'Unused.cs': 'namespace Lib; class Unused {}',
    },
    'A.cs',
    ['Audit.cs', 'B1.cs', 'B2.cs', 'C.cs', 'D.cs'],
  ],
  ['a syntax error', { 'a.ts': "import './b';\nfunction ( {", 'b.ts': '' }, 'a.ts', ['b.ts']],
  ['minified code', { 'a.js': `import './b';${'f();'.repeat(9000)}`, 'b.js': '' }, 'a.js', []],
])('%s', async (_, texts, from, expected) => {
  const graph = ImportGraph.of(await factsOf(texts));

  expect([...new Set(graph.linksOf(from).map(({ to }) => to))].sort()).toEqual(expected);
});

test('a graph that is built on an earlier one equals one built from nothing', async () => {
  const versions = {
    'a.ts': ["import './b';", "import '@/c';"],
    'b.ts': ["import './c';", ''],
    'c.ts': ["import './a';"],
    'c/index.ts': ["import '../d';"],
    'd.ts': ["import './b';"],
    'p/m.py': ['import n', 'from . import n'],
    'p/n.py': [''],
    'p/__init__.py': [''],
    'tsconfig.json': ['{}', json({ compilerOptions: { paths: { '@/*': ['./*'] } } })],
    'x.go': ['package p\nfunc X() { Y() }', 'package p\nfunc X() { Z() }', 'package q\nfunc X() { Y() }'],
    'y.go': ['package p\nfunc Y() {}', 'package p\nfunc Y() { X() }', 'package p\nfunc Z() {}'],
  };
  const choices = await Promise.all(
    Object.entries(versions).map(async ([path, texts]) => {
      const parsed = await Promise.all(texts.map((text) => factsOf({ [path]: text })));
      return fc.constantFrom(...[...parsed, ...parsed].map((files) => [...files]), []);
    }),
  );
  const commit = fc.tuple(...choices).map((files) => new Map(files.flat()));
  const importersIn = (graph) =>
    Object.keys(versions).map((path) => [...graph.importersOf(path).keys()].sort());

  // Most commits are a file away from the last, which is when links are kept.
  const step = fc.tuple(commit, fc.subarray(Object.keys(versions), { maxLength: 2 }));
  const stepped = (files, [other, paths]) =>
    new Map([
      ...[...files].filter(([path]) => !paths.includes(path)),
      ...[...other].filter(([path]) => paths.includes(path)),
    ]);

  fc.assert(
    fc.property(commit, fc.array(step, { minLength: 2, maxLength: 5 }), (base, steps) => {
      let earlier = ImportGraph.of(base);
      for (const each of steps) {
        const head = stepped(earlier.layout.files, each);
        const former = new Map([...base].filter(([path, facts]) => head.get(path) !== facts));
        const before = importersIn(earlier);
        const [reused, fresh] = [earlier, undefined].map((from) => ImportGraph.of(head, former, from));
        expect([edgesIn(reused), importersIn(reused)]).toEqual([edgesIn(fresh), importersIn(fresh)]);
        expect(importersIn(earlier)).toEqual(before);
        earlier = reused;
      }
    }),
    { seed: 6, numRuns: 700 },
  );
});
