import { fork, type ChildProcess } from 'node:child_process';
import { extname, join } from 'node:path';
import type { Job, Reply } from './protocol.js';

const HOST = join(import.meta.dirname, `matcher-host${extname(import.meta.filename)}`);
const START_MS = 15_000;

export interface TimeLimits {
  /** To parse one file, or to run one rule on it. */
  readonly stepMs: number;
  readonly totalMs: number;
}

export type Answer = Exclude<Reply, { kind: 'ready' }>;

/** One process, and the replies that nobody has taken yet. */
class Host {
  private readonly child: ChildProcess;
  private readonly inbox: Reply[] = [];
  private wake: (() => void) | undefined;

  constructor() {
    this.child = fork(HOST, {
      execArgv: HOST.endsWith('.ts') ? ['--conditions=@precedent/source'] : [],
      env: {},
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const deliver = (reply: Reply): void => {
      this.inbox.push(reply);
      this.wake?.();
    };
    this.child.on('message', deliver);
    this.child.on('error', ({ message }) => {
      deliver({ kind: 'failed', message: `could not run (${message})` });
    });
    this.child.on('close', (code, signal) => {
      deliver({ kind: 'failed', message: `crashed (${signal ?? `status ${String(code)}`})` });
    });
  }

  send(job: Job): void {
    this.child.send(job);
  }

  /** Undefined when none comes in time. */
  async next(ms: number): Promise<Reply | undefined> {
    if (this.inbox.length === 0) {
      const { promise, resolve } = Promise.withResolvers<undefined>();
      const wake = (): void => {
        resolve(undefined);
      };
      this.wake = wake;
      // If this process was the slow one, the reply is waiting behind the timer.
      const timer = setTimeout(() => setImmediate(wake), ms);
      await promise;
      clearTimeout(timer);
    }
    return this.inbox.shift();
  }

  kill(): void {
    this.child.kill('SIGKILL');
  }
}

/** Runs rules in a process of its own, since only killing that stops native code. None starts until one is needed. */
export class Matcher implements Disposable {
  private host: Host | undefined;
  private spentMs = 0;

  constructor(private readonly limits: TimeLimits) {}

  get isOutOfTime(): boolean {
    return this.spentMs >= this.limits.totalMs;
  }

  /** One answer for each query. A query that overruns or crashes costs the others only a restart. */
  async run(job: Job): Promise<Answer[]> {
    const answers: Answer[] = [];
    while (answers.length < job.queries.length) {
      const queries = job.queries.slice(answers.length);
      const parsed = await this.begin({ ...job, queries });
      if (parsed.kind !== 'ready') return [...answers, ...queries.map(() => parsed)];
      while (this.host && answers.length < job.queries.length) {
        const reply = await this.step(this.host, this.limits.stepMs);
        if (reply.kind !== 'ready') answers.push(reply);
      }
    }
    return answers;
  }

  [Symbol.dispose](): void {
    this.host?.kill();
    this.host = undefined;
  }

  private async begin(job: Job): Promise<Reply> {
    if (this.isOutOfTime) return this.overran(0);
    const isNew = !this.host;
    const host = (this.host ??= new Host());
    const started = isNew ? await this.step(host, START_MS) : undefined;
    if (started && started.kind !== 'ready') return started;
    host.send(job);
    return this.step(host, this.limits.stepMs);
  }

  private async step(host: Host, ms: number): Promise<Reply> {
    const began = performance.now();
    const left = this.limits.totalMs - this.spentMs;
    const reply = await host.next(Math.max(Math.min(ms, left), 0));
    this.spentMs += Math.max(performance.now() - began, reply ? 0 : Math.min(ms, left));
    if (!reply || reply.kind === 'failed') this[Symbol.dispose]();
    return reply ?? this.overran(ms);
  }

  private overran(ms: number): Answer {
    const message = this.isOutOfTime
      ? `was stopped by the limit of ${this.limits.totalMs / 1000} s for all checks`
      : `took over ${ms / 1000} s`;
    return { kind: 'failed', message };
  }
}
