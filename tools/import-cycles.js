// Fails on an import cycle between files, or between folders, in any project. An import of a type counts too.
import { globSync } from 'node:fs';
import { cruise } from 'dependency-cruiser';

const { output } = await cruise(globSync('{apps,libs}/*/src'), {
  includeOnly: '^(apps|libs)/[^/]+/src/',
  exclude: '\\.spec\\.tsx?$',
  tsPreCompilationDeps: true,
});
const imports = output.modules.flatMap(({ source, dependencies }) =>
  dependencies.map(({ resolved, circular }) => ({ from: source, to: resolved, circular })),
);

const betweenFiles = imports.filter(({ circular }) => circular);
const betweenFolders = onFolderCycles(imports);
report('files', betweenFiles);
report('folders', betweenFolders);

/** The library's own rule for folders takes a subfolder for a stranger, and so misses `a/x → b` with `b → a/y`. */
function onFolderCycles(all) {
  const edges = all.flatMap((one) => {
    const folders = siblingFolders(one);
    return folders ? { ...one, folders } : [];
  });
  const bySource = Map.groupBy(edges, ({ folders: [source] }) => source);
  return edges.filter(({ folders: [source, target] }) => {
    const reached = new Set([target]);
    for (const folder of reached)
      for (const { folders } of bySource.get(folder) ?? []) reached.add(folders[1]);
    return reached.has(source);
  });
}

/** The two folders at which the paths part, unless a file lies in the folder that they share. */
function siblingFolders({ from, to }) {
  const paths = [from, to].map((path) => path.split('/').slice(0, -1));
  const depth = paths[0].findIndex((name, at) => name !== paths[1][at]);
  if (depth === -1 || depth === paths[1].length) return undefined;
  return paths.map((names) => names.slice(0, depth + 1).join('/'));
}

function report(what, found) {
  if (found.length === 0) return;
  console.error(`These imports make a cycle between ${what}. Move what both sides need below them both.`);
  for (const { from, to } of found) console.error(`  ${from} → ${to}`);
  process.exitCode = 1;
}
