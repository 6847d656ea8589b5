import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { formatBytes, messageOf, PrecedentError } from '@precedent/contracts';
import pLimit from 'p-limit';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Environment;
  /** Exit statuses besides 0 that are an answer, such as grep's 1 for no match. */
  accept?: readonly number[];
  /** Stops git once it has printed this much, and gives what came until then. */
  truncateAt?: number;
  timeoutMs?: number;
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
const MAX_ERROR_CHARS = 8192;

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

export function inherit(names: readonly string[]): Environment {
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

export const runGit: Git = (args, options = {}) => processes(() => spawnGit(args, options));

function spawnGit(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const { input = '', env, accept = [], truncateAt, timeoutMs = TIMEOUT_MS } = options;
  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  // Started outside every repository, where a relative entry of PATH cannot find a planted `git`.
  const child = spawn('git', args, { cwd: '/', env: { ...inherit(INHERITED), ...FIXED, ...env } });
  const chunks: Buffer[] = [];
  let bytes = 0;
  let stderr = '';

  const timer = setTimeout(() => {
    child.kill();
    reject(new PrecedentError('unavailable', `git did not finish within ${timeoutMs / 1000} seconds.`));
  }, timeoutMs);

  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes <= (truncateAt ?? MAX_OUTPUT_BYTES)) return;
    child.stdout.destroy();
    child.kill();
    if (truncateAt === undefined) {
      reject(new PrecedentError('too-large', `git printed over ${formatBytes(MAX_OUTPUT_BYTES)}.`));
    } else {
      resolve(Buffer.concat(chunks, truncateAt));
    }
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MAX_ERROR_CHARS);
  });
  child.on('error', (error) => {
    clearTimeout(timer);
    reject(notStarted(error));
  });
  child.on('close', (status, signal) => {
    clearTimeout(timer);
    if (status === 0 || (status !== null && accept.includes(status))) resolve(Buffer.concat(chunks));
    else reject(new GitFailure(reasonIn(stderr) ?? `it ended with ${signal ?? `status ${String(status)}`}`));
  });
  // A git that ends early breaks the pipe, and its exit status tells why.
  child.stdin.on('error', () => undefined).end(input);
  return promise;
}

function notStarted(error: NodeJS.ErrnoException): PrecedentError {
  const message =
    error.code === 'ENOENT'
      ? 'git is not installed, or is not on PATH. Install git and try again.'
      : `git could not be started: ${messageOf(error)}`;
  return new PrecedentError('unavailable', message, { cause: error });
}

function reasonIn(stderr: string): string | undefined {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return (lines.find((line) => line.startsWith('fatal: ')) ?? lines[0])?.replace(/^(fatal|error): /, '');
}
