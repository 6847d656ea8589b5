import { quickResolve } from './quick-resolve.js';

const FORMATS = { esm: 'module', cjs: 'commonjs', linked: 'module' };

function node(specifier, { parentURL }) {
  const url = new URL(specifier.startsWith('.') ? specifier : `/packages/${specifier}.js`, parentURL).href;
  return { url: url.replace('/linked/', '/elsewhere/'), format: FORMATS[url.split('/')[3]] };
}

test.each([
  ['modules in one folder', 'import', ['esm ./a.js', 'esm ./b.js', 'cjs ../esm/c.js'], 1],
  ['another folder', 'import', ['esm ./a.js', 'esm ./deep/b.js'], 2],
  ['another kind of file', 'import', ['esm ./a.js', 'esm ./b.cjs', 'esm ./c.json'], 3],
  ['CommonJS', 'import', ['cjs ./a.js', 'cjs ./b.js'], 2],
  ['a linked folder', 'import', ['linked ./a.js', 'linked ./b.js'], 2],
  ['a package, from two folders', 'import', ['esm zod', 'esm zod', 'cjs zod'], 2],
  ['require', 'require', ['esm ./a.js', 'esm ./a.js'], 2],
])('%s: the answers are those of Node, which is asked only as needed', (_, condition, imports, expected) => {
  const resolve = quickResolve();
  let asked = 0;
  for (const [folder, specifier] of imports.map((each) => each.split(' '))) {
    const context = { parentURL: `file:///${folder}/main.js`, conditions: [condition], importAttributes: {} };
    const resolved = resolve(specifier, context, () => (asked++, node(specifier, context)));
    expect(resolved).toMatchObject(node(specifier, context));
  }
  expect(asked).toBe(expected);
});
