// A real Gitea that holds the repository with all its history, and a clone from which to push changes.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { giteaServer } from '../../../libs/testing/dist/hosts/gitea/gitea-server.js';
import { GiteaWorld } from '../../../libs/testing/dist/hosts/gitea/gitea-world.js';
import { locate, ProgramServer } from '../../../libs/testing/dist/servers/program-server.js';
import { git, rows } from './sources.js';
import { startWiretap } from './wiretap.js';

const REPOSITORY = 'maintainer/project';
export const SCOPE = `127.0.0.1/${REPOSITORY}`;
const EVENTS = ['pull_request_only', 'pull_request_sync', 'pull_request_comment', 'pull_request_review'];

/** As the tests run it, but with Gitea's own page size. */
function start() {
  const kind = giteaServer();
  const program = locate(kind.program, process.env.PATH);
  if (!program)
    throw new Error('The benchmark needs gitea on PATH or in .gitea-server/bin: see docs/testing.md.');
  const args = (port, dir) => {
    const usual = program.args(port, dir);
    appendFileSync(join(dir, 'app.ini'), '[api]\nMAX_RESPONSE_ITEMS = 50\n');
    return usual;
  };
  return ProgramServer.start(kind, { ...program, args });
}

/** A working copy of `source` whose `main` is that clone's HEAD. It borrows the objects and writes nothing there. */
export class WorkingCopy {
  dir = tempDir();

  constructor(source) {
    git(this.dir, ['clone', '--quiet', '--shared', source, '.']);
    git(this.dir, ['checkout', '--quiet', '-B', 'main']);
    // Never contacted: it gives the command its scope.
    git(this.dir, ['remote', 'set-url', 'origin', `http://${SCOPE}.git`]);
  }

  /** Moves `main` on, as it would have between two pull requests, so that nothing known of one base serves the next. */
  advance() {
    git(this.dir, ['checkout', '--quiet', 'main']);
    appendFileSync(join(this.dir, 'BENCHMARK.txt'), 'Another pull request was merged.\n');
    git(this.dir, ['add', '--force', 'BENCHMARK.txt']);
    git(this.dir, ['commit', '--quiet', '--message', 'Merge another pull request']);
  }

  commit(parent, change, message) {
    git(this.dir, ['checkout', '--quiet', '--detach', parent]);
    for (const [path, lines] of change) writeFileSync(join(this.dir, path), lines.join('\n'));
    git(this.dir, ['commit', '--quiet', '--all', '--message', message]);
    return rows(git(this.dir, ['rev-parse', 'HEAD']))[0];
  }
}

export async function startGitea(copy, stack) {
  const server = stack.adopt(await start(), (running) => running.stop());
  const tap = stack.use(await startWiretap(server.url));
  const { env, people } = await GiteaWorld.on(server.url);
  const { maintainer, bot } = people;
  const api = (method, path, body) => maintainer.api(method, `/repos/${REPOSITORY}${path}`, body);
  const push = (commit, branch) =>
    git(copy.dir, ['push', '--quiet', maintainer.gitUrl(REPOSITORY), `+${commit}:refs/heads/${branch}`]);

  await maintainer.api('POST', '/user/repos', { name: 'project', private: true, default_branch: 'main' });
  // PR-Agent sets labels, for which reading is not enough.
  await api('PUT', `/collaborators/${bot.login}`, { permission: 'write' });
  push('main', 'main');
  const config = { url: `${tap.url}/webhook`, content_type: 'json', secret: env.GITEA_WEBHOOK_SECRET };
  await api('POST', '/hooks', { type: 'gitea', active: true, events: EVENTS, config });

  let branches = 0;
  return {
    tap,
    env: { ...env, GITEA_URL: tap.url },
    push,
    async open(commit, title) {
      const branch = `change-${++branches}`;
      push(commit, branch);
      const { number } = await api('POST', '/pulls', { title, base: 'main', head: branch });
      return { number, push: (next) => push(next, branch) };
    },
  };
}
