import { fileURLToPath } from 'node:url';
import { LOOPBACK } from '../../servers/loopback.js';
import { TestProcess } from '../../test-process.js';

/** One replica of a built service. Like a pod, it comes back at another address, with the same disk. */
export class Replica {
  /** Every process that it has been, the current one last. */
  readonly lives: TestProcess[] = [];
  /** Undefined while it is not ready. */
  url: string | undefined;

  constructor(
    readonly service: string,
    readonly home: string,
    private readonly env: Readonly<Record<string, string>>,
  ) {}

  async start(): Promise<void> {
    const main = fileURLToPath(new URL(`../../../../../apps/${this.service}/dist/main.js`, import.meta.url));
    const env = { ...this.env, PRECEDENT_HOME: this.home, PRECEDENT_LISTEN_ADDRESS: LOOPBACK, PORT: '0' };
    const life = new TestProcess(process.execPath, [main], env);
    this.lives.push(life);
    await life.printed('"Ready"');
    this.url = `http://${LOOPBACK}:${/"port":(\d+),"msg":"Ready"/.exec(life.stderr)?.[1] ?? ''}`;
  }

  async stop(signal?: NodeJS.Signals): Promise<number | string | undefined> {
    this.url = undefined;
    return this.lives.at(-1)?.kill(signal);
  }

  get log(): string {
    return this.lives.map(({ stdout, stderr }) => stdout + stderr).join('');
  }
}
