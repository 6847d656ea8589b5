import { availableParallelism } from 'node:os';
import { formatBytes, PrecedentError } from '@precedent/contracts';
import { inChildSpan } from '@precedent/telemetry';
import pLimit from 'p-limit';
import { Launcher } from './launcher.js';

export type Environment = Readonly<Record<string, string | undefined>>;

interface GitOptions {
  input?: string | Uint8Array;
  env?: Environment;
  /** Exit statuses besides 0 that are an answer, such as grep's 1 for no match. */
  accept?: readonly number[];
  /** Stops git once it has printed this much, and gives what came until then. */
  truncateAt?: number;
  timeoutMs?: number;
  /** Says that the answer follows from the ids given, and so a store that lacks no object may keep it. */
  lasting?: boolean;
}

/** Runs git in some set place, and gives what it printed. */
export type Git = (args: readonly string[], options?: GitOptions) => Promise<Buffer>;

/** git ran and refused. */
export class GitFailure extends PrecedentError {
  constructor(readonly reason: string) {
    super('internal', `git failed: ${reason}`);
  }
}

/** For `catch`: git's refusal becomes `fallback`, while a missing git or a timeout stays an error. */
export function onRefusal<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof GitFailure) return fallback;
    throw error;
  };
}

// Under the bus's two minutes, so that the caller hears which command was slow.
const TIMEOUT_MS = 100_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Nothing else is inherited, so no `GIT_DIR` can redirect git and no API key reaches it. */
const INHERITED = ['PATH', 'SystemRoot', 'DEVELOPER_DIR'];

const FIXED: Environment = {
  LC_ALL: 'C',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  // No protocol is allowed, so that a partial clone cannot start a fetch, or the helpers that one runs.
  GIT_ALLOW_PROTOCOL: '',
};

const processes = pLimit(Math.max(4, availableParallelism() * 2));
const launcher = new Launcher();

export function inherit(names: readonly string[]): Environment {
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

export const runGit: Git = async (args, options = {}) => {
  const { input = '', env, accept = [], truncateAt, timeoutMs = TIMEOUT_MS } = options;
  // The subcommand alone, since the other arguments hold paths.
  const span = `git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg)) ?? 'version'}`;
  const ending = await inChildSpan(span, {}, () =>
    processes(() =>
      launcher.launch({
        args,
        env: { ...inherit(INHERITED), ...FIXED, ...env },
        input,
        maxBytes: truncateAt ?? MAX_OUTPUT_BYTES,
        keepsOverflow: truncateAt !== undefined,
        timeoutMs,
      }),
    ),
  );
  switch (ending.how) {
    case 'exited': {
      const { status, signal, stdout, stderr } = ending;
      if (status === 0 || (status !== null && accept.includes(status))) return stdout;
      throw new GitFailure(reasonIn(stderr) ?? `it ended with ${signal ?? `status ${String(status)}`}`);
    }
    case 'overflowed':
      if (truncateAt !== undefined) return ending.stdout;
      throw new PrecedentError('too-large', `git printed over ${formatBytes(MAX_OUTPUT_BYTES)}.`);
    case 'timed-out':
      throw new PrecedentError('unavailable', `git did not finish within ${timeoutMs / 1000} seconds.`);
    case 'not-started':
      throw new PrecedentError(
        'unavailable',
        ending.code === 'ENOENT'
          ? 'git is not installed, or is not on PATH. Install git and try again.'
          : `git could not be started: ${ending.message}`,
      );
  }
};

function reasonIn(stderr: string): string | undefined {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return (lines.find((line) => line.startsWith('fatal: ')) ?? lines[0])?.replace(/^(fatal|error): /, '');
}
