import { chownSync, constants, copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LOOPBACK } from '../../servers/loopback.js';
import { locate } from '../../servers/program-server.js';
import type { Program, ServerKind } from '../../servers/server-kind.js';

type Config = Record<string, Record<string, string | number | boolean>>;

/** Small, so that a few items fill a page. */
const PAGE_SIZE = 2;

const NOBODY = 65534;
const INSTALLED = fileURLToPath(new URL('../../../../../.gitea-server/bin/gitea', import.meta.url));

/** Quick, and silent towards the outside. */
const CONFIG: Config = {
  server: { OFFLINE_MODE: true, DISABLE_SSH: true, PUBLIC_URL_DETECTION: 'auto' },
  database: { DB_TYPE: 'sqlite3', SQLITE_JOURNAL_MODE: 'WAL', SQLITE_TIMEOUT: 20_000 },
  security: { INSTALL_LOCK: true, PASSWORD_HASH_ALGO: 'pbkdf2$1$16' },
  api: { MAX_RESPONSE_ITEMS: PAGE_SIZE },
  oauth2: { ENABLED: false },
  actions: { ENABLED: false },
  packages: { ENABLED: false },
  indexer: { ISSUE_INDEXER_TYPE: 'db' },
  queue: { TYPE: 'channel' },
  log: { LEVEL: 'Warn' },
};

const CONTAINER_CONFIG: Config = {
  ...CONFIG,
  webhook: { ALLOWED_HOST_LIST: 'host.testcontainers.internal' },
};

/**
 * Gitea's own hooks start it three times for every push. These start it once for a person's push, which is what
 * tells it of new commits, and check the rights of the bot alone.
 */
const HOOKS = {
  'pre-receive': 'case "$GITEA_PUSHER_NAME" in *-bot) ;; *) exec cat >/dev/null ;; esac',
  'post-receive': '[ "$GITEA_INTERNAL_PUSH" = true ] && exec cat >/dev/null',
};

function writeConfig(gitea: string, port: number, dir: string): string {
  const [file, hooks] = [join(dir, 'app.ini'), join(dir, 'hooks')];
  const config: Config = {
    ...CONFIG,
    server: {
      ...CONFIG.server,
      HTTP_ADDR: LOOPBACK,
      HTTP_PORT: port,
      ROOT_URL: `http://${LOOPBACK}:${port}/`,
    },
    webhook: { ALLOWED_HOST_LIST: 'loopback' },
    'cron.update_checker': { ENABLED: false },
    'queue.push_update': { TYPE: 'immediate' },
    'git.config': { 'core.hooksPath': hooks },
  };
  const lines = Object.entries(config).flatMap(([section, values]) => [
    `[${section}]`,
    ...Object.entries(values).map(([key, value]) => `${key} = ${String(value)}`),
  ]);
  writeFileSync(file, `WORK_PATH = ${dir}\n${lines.join('\n')}\n`);
  mkdirSync(hooks, { recursive: true });
  for (const [name, guard] of Object.entries(HOOKS)) {
    const script = `#!/bin/sh\n${guard}\nexec '${gitea}' hook --config '${file}' ${name}\n`;
    writeFileSync(join(hooks, name), script, { mode: 0o755 });
  }
  return file;
}

function asCurrentUser(gitea: string): Program {
  return {
    command: gitea,
    args: (port, dir) => ['web', '--config', writeConfig(gitea, port, dir)],
    env: (_, dir) => ({ HOME: dir, USER: 'gitea' }),
  };
}

/** Gitea will not run as root. It runs as nobody, from a copy and in its own folder, since nobody may not enter root's folders. */
function asNobody(gitea: string): Program {
  return {
    ...asCurrentUser(gitea),
    command: 'setpriv',
    args: (port, dir) => {
      const copy = join(dir, 'gitea');
      copyFileSync(gitea, copy, constants.COPYFILE_FICLONE);
      const config = writeConfig(copy, port, dir);
      for (const path of [dir, config]) chownSync(path, NOBODY, NOBODY);
      const user = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
      return [...user, 'env', `--chdir=${dir}`, copy, 'web', '--config', config];
    },
  };
}

function program(): Program {
  const wanted = asCurrentUser(existsSync(INSTALLED) ? INSTALLED : 'gitea');
  const gitea = locate(wanted, process.env.PATH)?.command;
  if (gitea === undefined) return wanted;
  return process.getuid?.() === 0 ? asNobody(gitea) : asCurrentUser(gitea);
}

export function giteaServer(): ServerKind {
  const variables = Object.entries(CONTAINER_CONFIG).flatMap(([section, values]) =>
    Object.entries(values).map(([key, value]): [string, string] => [
      `GITEA__${section}__${key}`,
      String(value),
    ]),
  );
  return {
    name: 'Gitea',
    // Not GITEA_URL, which may name a team's own server: a suite needs an empty one, and leaves it full.
    urlVariable: 'PRECEDENT_TEST_GITEA_URL',
    program: program(),
    container: {
      image: 'gitea/gitea:1.25',
      port: 3000,
      env: Object.fromEntries(variables),
      isFallback: true,
    },
    url: (host, port) => `http://${host}:${port}`,
    isReady: (url) =>
      fetch(`${url}/api/healthz`).then(
        ({ ok }) => ok,
        () => false,
      ),
  };
}
