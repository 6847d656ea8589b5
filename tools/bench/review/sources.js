// The real code that the benchmark's changes and memories are cut from.
import { execFileSync } from 'node:child_process';
import { extname } from 'node:path';

const CODE = /\.(py|ts|tsx|js|go|java|rb|rs|cs|php|kt)$/;
/** Precedent would skip these, and so have less to do. */
const SKIPPED = /(^|\/)(vendor|node_modules|dist|third_party)\/|\.(d\.ts|min\.js|pb\.go)$/;
const MAX_BYTES = 100_000;

export function git(dir, args, input) {
  const identity = ['-c', 'user.name=Benchmark', '-c', 'user.email=bench@example.com'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], {
    cwd: dir,
    env,
    input,
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}

export const rows = (output) => output.toString().split('\n').filter(Boolean);

/** The files of the repository's main language at HEAD, and how many files it has in all. */
export function readSources(dir) {
  const all = rows(git(dir, ['ls-tree', '-r', '-l', 'HEAD'])).map((row) => {
    const [about, path] = row.split('\t');
    const [mode, , id, size] = about.split(/ +/);
    return { path, mode, id, size: Number(size) };
  });
  const code = all.filter(
    ({ path, mode, size }) => mode === '100644' && CODE.test(path) && !SKIPPED.test(path) && size < MAX_BYTES,
  );
  const [files = []] = [...Map.groupBy(code, ({ path }) => extname(path)).values()].sort(
    (a, b) => b.length - a.length,
  );
  const blobs = git(dir, ['cat-file', '--batch'], files.map(({ id }) => `${id}\n`).join(''));
  let at = 0;
  const sources = files.map(({ path, size }) => {
    const start = blobs.indexOf('\n', at) + 1;
    at = start + size + 1;
    return { path, lines: blobs.toString('utf8', start, start + size).split('\n') };
  });
  return { sources, total: all.length };
}
