// A data folder with many memories about the repository's own files. They measure time, not quality.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { digest } from '@precedent/contracts';
import { seeded } from '../synthetic.js';
import { inherited, MAIN } from './precedent.js';
import { git, rows } from './sources.js';

/** As many as one command embeds before it leaves the rest for later. */
const ROWS_AT_ONCE = 500;
const HUNK_LINES = 8;

/** One in ten is a rule. The others are threads on real lines. Commit subjects stand in for what people said. */
function rowsFor(clone, sources, count) {
  const random = seeded(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const subjects = rows(git(clone, ['log', '--no-merges', '--format=%s']));
  const long = sources.filter(({ lines }) => lines.length > 4 * HUNK_LINES);
  return Array.from({ length: count }, (_, n) => {
    const said = `${pick(subjects)}. ${pick(subjects)}.`;
    if (n % 10 === 0) return { id: `rule-${n}`, kind: 'rule', text: `${said} (${n})` };
    const { path, lines } = pick(long);
    const start = Math.floor(random() * (lines.length - HUNK_LINES));
    const hunk = lines.slice(start, start + HUNK_LINES).map((line, at) => (at < 3 ? ' ' : '+') + line);
    return { id: `thread-${n}`, kind: 'thread', path, hunk: hunk.join('\n'), comments: [{ body: said }] };
  });
}

/** Embedding takes minutes, so the folder is kept between runs, and one that was interrupted is carried on. */
export function prepareMemories({ clone, sources, scope, count }) {
  const root = rows(git(clone, ['rev-list', '--first-parent', '--max-parents=0', 'HEAD']));
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const dir = join(cache, 'precedent', 'bench', digest([root, scope, count], 12));
  const [home, progress] = [join(dir, 'home'), join(dir, 'stored')];
  mkdirSync(dir, { recursive: true });

  const stored = existsSync(progress) ? Number(readFileSync(progress, 'utf8')) : 0;
  const all = stored < count ? rowsFor(clone, sources, count) : [];
  for (let at = stored; at < count; at += ROWS_AT_ONCE) {
    console.error(`Storing memories in ${dir}, once: ${at} of ${count}…`);
    const batch = all.slice(at, at + ROWS_AT_ONCE);
    execFileSync(process.execPath, [MAIN, 'memory', 'import', '-', '--scope', scope], {
      cwd: dir,
      stdio: 'pipe',
      env: { ...inherited(), PRECEDENT_HOME: home },
      input: batch.map((row) => JSON.stringify(row)).join('\n'),
    });
    writeFileSync(progress, String(at + batch.length));
  }
  return {
    /** Each run starts from the memories alone: no review, mirror or cache of an earlier one. */
    copyTo(target) {
      for (const part of ['records.db', 'index'])
        cpSync(join(home, part), join(target, part), { recursive: true });
      return target;
    },
  };
}
