import { fork, type ChildProcess } from 'node:child_process';
import { launch, LAUNCH_PROGRAM, type Ending, type Job } from './launch.js';

/** A short command is over before a second process would have paid for itself. */
const DIRECT_LAUNCHES = 50;

/**
 * Starts git from a small process kept for the purpose. Starting a program copies the page tables of the process
 * that starts it, and blocks that process meanwhile: for a server, longer than most git commands run.
 */
export class Launcher {
  private readonly waiting = new Map<number, (ending: Ending) => void>();
  private child: ChildProcess | undefined;
  private launches = 0;

  constructor(private directLeft = DIRECT_LAUNCHES) {}

  launch(job: Job): Promise<Ending> {
    if (this.directLeft-- > 0) return launch(job);
    const child = (this.child ??= this.start());
    const { promise, resolve } = Promise.withResolvers<Ending>();
    const id = this.launches++;
    this.waiting.set(id, resolve);
    child.ref();
    child.channel?.ref();
    child.send({ id, job });
    return promise;
  }

  private start(): ChildProcess {
    // Each job brings its own environment, so no key of ours need be in this one.
    const child = fork(LAUNCH_PROGRAM, {
      cwd: '/',
      env: {},
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('message', ({ id, ending }: { id: number; ending: Ending }) => {
      this.waiting.get(id)?.(ending);
      this.waiting.delete(id);
      if (this.waiting.size > 0) return;
      // Idle, it keeps nobody from exiting, and ends when this process does.
      child.unref();
      child.channel?.unref();
    });
    const lost = (): void => {
      if (this.child !== child) return;
      child.kill('SIGKILL');
      // Should it be unable to run here at all, most commands still can.
      [this.child, this.directLeft] = [undefined, DIRECT_LAUNCHES];
      for (const resolve of this.waiting.values())
        resolve({ how: 'not-started', message: 'the process that starts it ended. Try again.' });
      this.waiting.clear();
    };
    return child.on('error', lost).on('exit', lost);
  }
}
