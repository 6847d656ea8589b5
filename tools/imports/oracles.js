// Each language's own tool, asked for the imports within a checkout. An edge is `from -> to`.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

const run = (command, args, cwd) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });

/** Every tracked script, resolved under the nearest tsconfig.json. */
function typescript(dir, tracked) {
  const files = [...tracked].filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
  const configs = new Map();
  const edges = files.flatMap((from) => {
    const file = join(dir, from);
    const config = ts.findConfigFile(dirname(file), ts.sys.fileExists);
    if (!configs.has(config))
      configs.set(config, config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options);
    const options = { allowJs: true, ...configs.get(config) };
    return ts.preProcessFile(readFileSync(file, 'utf8'), true, true).importedFiles.flatMap(({ fileName }) => {
      const { resolvedModule } = ts.resolveModuleName(fileName, file, options, ts.sys);
      const to = resolvedModule && relative(dir, resolvedModule.resolvedFileName);
      return tracked.has(to) ? `${from} -> ${to}` : [];
    });
  });
  return { files, edges, edgeOf: (from, to) => `${from} -> ${to}` };
}

const GRIMP = `
import grimp, json, sys
graph = grimp.build_graph(*sys.argv[1:], cache_dir=None)
print(json.dumps({module: list(graph.find_modules_directly_imported_by(module)) for module in graph.modules}))`;

/** Every package at the root. */
function python(dir, tracked) {
  const packages = [...tracked].flatMap((path) => /^(\w+)\/__init__\.py$/.exec(path)?.[1] ?? []);
  const modules = JSON.parse(run(process.env.PYTHON ?? 'python3', ['-B', '-c', GRIMP, ...packages], dir));
  const pathOf = (module) =>
    ['/__init__.py', '.py'].map((end) => module.replaceAll('.', '/') + end).find((path) => tracked.has(path));
  return {
    files: Object.keys(modules).map(pathOf),
    edges: Object.entries(modules).flatMap(([from, all]) =>
      all.filter((to) => to !== from).map((to) => `${pathOf(from)} -> ${pathOf(to)}`),
    ),
    edgeOf: (from, to) => `${from} -> ${to}`,
  };
}

/** `go list` knows packages, so files are compared by their folders, for the files that this platform builds. */
function go(dir) {
  const fields = 'Dir,ImportPath,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Imports,TestImports,XTestImports';
  const listed = JSON.parse(
    `[${run('go', ['list', '-e', `-json=${fields}`, './...'], dir).replace(/^}\n{/gm, '},{')}]`,
  );
  const folders = new Map(listed.map(({ ImportPath, Dir }) => [ImportPath, relative(dir, Dir) || '.']));
  const all = (item, ending) =>
    Object.entries(item).flatMap(([key, value]) => (key.endsWith(ending) ? value : []));
  return {
    files: listed.flatMap((item) =>
      all(item, 'GoFiles').map((name) => join(folders.get(item.ImportPath), name)),
    ),
    edges: listed.flatMap((item) =>
      all(item, 'Imports')
        .filter((to) => folders.has(to) && to !== item.ImportPath)
        .map((to) => `${folders.get(item.ImportPath)} -> ${folders.get(to)}`),
    ),
    edgeOf: (from, to) => (dirname(from) === dirname(to) ? undefined : `${dirname(from)} -> ${dirname(to)}`),
  };
}

export const ORACLES = { typescript, python, go };
