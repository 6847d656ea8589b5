import { appendFileSync } from 'node:fs';
import { dockerAnswers, startContainer } from './container-server.js';
import { locate, ProgramServer } from './program-server.js';
import type { RunningServer, ServerKind } from './server-kind.js';

type Environment = Readonly<Record<string, string | undefined>>;

/** A way to start a server, or the reason that there is none. */
export type Source<S extends RunningServer> = { start(): Promise<S> } | { missing: string };

/** Takes the server from its URL setting, else from its program, else from a container. */
export async function findServer(kind: ServerKind, env: Environment): Promise<Source<RunningServer>> {
  const url = env[kind.urlVariable]?.trim();
  if (url) return { start: () => Promise.resolve({ url, stop: () => Promise.resolve() }) };

  const own = findProgram(kind, env);
  if ('start' in own) return own;

  const { container } = kind;
  if (container && (await dockerAnswers())) return { start: () => startContainer(kind, container) };

  const ways = [
    `set ${kind.urlVariable}`,
    kind.program && `install ${kind.program.name ?? kind.program.command}`,
    container && 'start Docker',
  ];
  return { missing: `no ${kind.name} server (${ways.filter(Boolean).join(', or ')})` };
}

export function findProgram(kind: ServerKind, env: Environment): Source<ProgramServer> {
  const program = locate(kind.program, env.PATH);
  if (program) return { start: () => ProgramServer.start(kind, program) };
  return {
    missing: `needs a ${kind.name} server of its own (install ${kind.program?.name ?? kind.program?.command ?? kind.name})`,
  };
}

/** Adds a line to the list of skipped suites, or throws where every server is required. */
export function recordSkip(suite: string, reason: string, env: Environment): void {
  if (env.PRECEDENT_TEST_REQUIRE_SERVERS === '1') {
    throw new Error(`"${suite}" cannot run: ${reason}. PRECEDENT_TEST_REQUIRE_SERVERS forbids skipping it.`);
  }
  if (env.PRECEDENT_TEST_SKIP_LOG) appendFileSync(env.PRECEDENT_TEST_SKIP_LOG, `${suite}: ${reason}\n`);
}
