import { spawn, type ChildProcess } from 'node:child_process';
import { eventually } from './eventually.js';
import { within } from './within.js';

const STOP_MS = 60_000;
const LAST_WORDS = 4000;

/** A child process that sees PATH and the given variables, and none of the developer's own settings. */
export class TestProcess {
  stdout = '';
  stderr = '';
  /** The exit status, or the signal that ended it. */
  readonly exited: Promise<number | string>;
  private readonly child: ChildProcess;
  private ended = false;

  constructor(command: string, args: readonly string[], env: Readonly<Record<string, string>> = {}) {
    const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
    this.child = child;
    child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    child.on('error', (error) => (this.stderr += error.message));
    this.exited = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        this.ended = true;
        running.delete(this);
        resolve(signal ?? status ?? 0);
      });
    });
    running.add(this);
  }

  get hasEnded(): boolean {
    return this.ended;
  }

  /** Fails with all that the process printed, if it ends first. */
  async until(description: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    const failure = (): Error =>
      new Error(`Waited in vain for ${description}:\n${this.stdout}${this.stderr}`);
    const held = await eventually(async () => {
      const { ended } = this;
      if (await holds()) return true;
      if (ended) return false;
      throw failure();
    });
    if (!held) throw failure();
  }

  printed(text: string): Promise<void> {
    return this.until(`"${text}"`, () => this.stdout.includes(text) || this.stderr.includes(text));
  }

  /** Closes its standard input, which a script can wait for as a starting gun. */
  endInput(): void {
    this.child.stdin?.end();
  }

  /** One that does not end in time is killed outright, and that is a failure. */
  kill(signal: NodeJS.Signals = 'SIGTERM', patienceMs = STOP_MS): Promise<number | string> {
    this.child.kill(signal);
    return within(patienceMs, this.exited, () => {
      this.child.kill('SIGKILL');
      const printed = (this.stdout + this.stderr).slice(-LAST_WORDS);
      return new Error(`${this.child.spawnargs.join(' ')} did not end on ${signal}:\n${printed}`);
    });
  }
}

const running = new Set<TestProcess>();

export async function killLeftoverProcesses(): Promise<void> {
  await Promise.all([...running].map((leftover) => leftover.kill('SIGKILL')));
}
