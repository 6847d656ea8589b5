import { appendFileSync } from 'node:fs';
import { ContainerServer, dockerAnswers } from './container-server.js';
import { locate, ProgramServer } from './program-server.js';
import type { OwnServer, RunningServer, ServerKind } from './server-kind.js';

type Environment = Readonly<Record<string, string | undefined>>;

/** A way to start a server, or the reason that there is none. */
export type Source<S extends RunningServer> = { start(): Promise<S> } | { missing: string };

/** Takes the server from its URL setting, else starts one. */
export async function findServer(kind: ServerKind, env: Environment): Promise<Source<RunningServer>> {
  const url = env[kind.urlVariable]?.trim();
  if (url) return { start: () => Promise.resolve({ url, stop: () => Promise.resolve() }) };

  const own = await findOwnServer(kind, env);
  return 'start' in own
    ? own
    : { missing: `no ${kind.name} server (set ${kind.urlVariable}, or ${waysToStart(kind)})` };
}

/** Docker comes before the program: its images are those that a cluster runs, and Qdrant's program is a stand-in. */
export async function findOwnServer(kind: ServerKind, env: Environment): Promise<Source<OwnServer>> {
  const { container } = kind;
  if (container?.isFallback && locate(kind.program, env.PATH)) return findProgram(kind, env);
  if (container && (await dockerAnswers(env.DOCKER_HOST)))
    return { start: () => ContainerServer.start(kind, container) };
  return findProgram(kind, env);
}

export function findProgram(kind: ServerKind, env: Environment): Source<ProgramServer> {
  const program = locate(kind.program, env.PATH);
  if (program) return { start: () => ProgramServer.start(kind, program) };
  return { missing: `needs a ${kind.name} server of its own (${waysToStart(kind)})` };
}

function waysToStart({ name, program, container }: ServerKind): string {
  return `install ${program?.name ?? program?.command ?? name}${container ? ', or start Docker' : ''}`;
}

/** Adds a line to the list of skipped suites, or throws where every server is required. */
export function recordSkip(suite: string, reason: string, env: Environment): void {
  if (env.PRECEDENT_TEST_REQUIRE_SERVERS === '1') {
    throw new Error(`"${suite}" cannot run: ${reason}. PRECEDENT_TEST_REQUIRE_SERVERS forbids skipping it.`);
  }
  if (env.PRECEDENT_TEST_SKIP_LOG) appendFileSync(env.PRECEDENT_TEST_SKIP_LOG, `${suite}: ${reason}\n`);
}
