// Compares the import graph of a clean checkout with the language's own tool, and says how far its last commits
// reach: `npm run measure:imports -- typescript|python|go DIR`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AssessImpact, ListImporters, OpenGitChange, PATIENTLY, PinRepository } from '@precedent/contracts';
import { ORACLES } from './oracles.js';
import { withServices } from './services.js';

const COMMITS = 50;
const [language, folder] = process.argv.slice(2);
if (!Object.hasOwn(ORACLES, language) || !folder)
  throw new Error('Give typescript, python or go, and a checkout.');

const [dir, scope] = [realpathSync(folder), 'measured'];
const git = (...args) =>
  execFileSync('git', args, { cwd: dir, encoding: 'utf8', maxBuffer: Infinity }).trim();
const tracked = new Set(git('ls-files', '-z').split('\0').filter(Boolean));
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;

async function compareEdges(bus) {
  const oracle = ORACLES[language](dir, tracked);
  const [files, expected, found] = [new Set(oracle.files), new Set(oracle.edges), new Set()];
  const change = await bus.request(PinRepository, { from: { dir } });
  for (const to of tracked) {
    const { importers } = await bus
      .request(ListImporters, { scope, change, path: to, limit: tracked.size }, PATIENTLY)
      // A link or a submodule is no file.
      .catch((error) => (error.code === 'not-found' ? { importers: [] } : Promise.reject(error)));
    for (const { path } of importers) if (files.has(path)) found.add(oracle.edgeOf(path, to));
  }
  found.delete(undefined);
  const agreed = found.intersection(expected).size;
  for (const edge of found.difference(expected)) console.log(`extra    ${edge}`);
  for (const edge of expected.difference(found)) console.log(`missing  ${edge}`);
  console.log(`${git('rev-parse', '--short', 'HEAD')}: ${files.size} files`);
  console.log(`precision ${percent(agreed, found.size)}, recall ${percent(agreed, expected.size)}`);
}

async function compareReach(bus) {
  const total = { downstream: 0, atRisk: 0 };
  for (const head of git('rev-list', '--first-parent', `--max-count=${COMMITS}`, 'HEAD').split('\n')) {
    const change = await bus.request(OpenGitChange, { dir, base: `${head}^`, head });
    const { impact } = await bus.request(
      AssessImpact,
      { scope, change, useMemory: false, withCallSites: false },
      PATIENTLY,
    );
    const dependents = impact.nodes.filter(({ relation }) => relation === 'dependent');
    total.downstream += dependents.length + (impact.omitted?.nodes ?? 0);
    total.atRisk += dependents.filter(({ risk }) => risk !== 'green').length + (impact.omitted?.atRisk ?? 0);
  }
  console.log(
    `Over ${COMMITS} commits, ${percent(total.atRisk, total.downstream)} of downstream files are amber or red`,
  );
}

const home = mkdtempSync(join(tmpdir(), 'precedent-imports-'));
try {
  await withServices(home, async (bus) => {
    await compareEdges(bus);
    await compareReach(bus);
  });
} finally {
  rmSync(home, { recursive: true, force: true });
}
