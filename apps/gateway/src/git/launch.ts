// `Launcher` also starts this file as a program. It imports no file of ours, so Node can run it as TypeScript.
import { spawn } from 'node:child_process';

export const LAUNCH_PROGRAM = import.meta.filename;

const MAX_ERROR_CHARS = 8192;

export interface Job {
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly input: string | Uint8Array;
  /** git is stopped once it has printed more than this. */
  readonly maxBytes: number;
  readonly keepsOverflow: boolean;
  readonly timeoutMs: number;
}

export type Ending =
  | { how: 'exited'; status: number | null; signal: string | null; stdout: Buffer; stderr: string }
  | { how: 'overflowed'; stdout: Buffer }
  | { how: 'timed-out' }
  | { how: 'not-started'; code?: string; message: string };

export function launch({ args, env, input, maxBytes, keepsOverflow, timeoutMs }: Job): Promise<Ending> {
  const { promise, resolve } = Promise.withResolvers<Ending>();
  // Started outside every repository, where a relative entry of PATH cannot find a planted `git`.
  const child = spawn('git', args, { cwd: '/', env });
  const chunks: Buffer[] = [];
  let bytes = 0;
  let stderr = '';

  const timer = setTimeout(() => {
    child.kill();
    resolve({ how: 'timed-out' });
  }, timeoutMs);

  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes <= maxBytes) return;
    child.stdout.destroy();
    child.kill();
    resolve({ how: 'overflowed', stdout: Buffer.concat(chunks.splice(0), keepsOverflow ? maxBytes : 0) });
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MAX_ERROR_CHARS);
  });
  child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    clearTimeout(timer);
    resolve({ how: 'not-started', code, message });
  });
  child.on('close', (status, signal) => {
    clearTimeout(timer);
    resolve({ how: 'exited', status, signal, stdout: Buffer.concat(chunks), stderr });
  });
  // A git that ends early breaks the pipe, and its exit status tells why.
  child.stdin.on('error', () => undefined).end(input);
  return promise;
}

function serve(): void {
  // A server that is told to stop finishes its reviews first, and a terminal signals its children too.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  process.on('disconnect', () => process.exit());
  process.on('message', ({ id, job }: { id: number; job: Job }) => {
    void Promise.try(launch, job)
      .catch((error: unknown): Ending => ({ how: 'not-started', message: String(error) }))
      .then((ending) => process.connected && process.send?.({ id, ending }));
  });
}

if (process.argv[1] === LAUNCH_PROGRAM) serve();
