import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Review } from '@precedent/contracts';
import { finds, reviewer, ScriptedModel, tempDir, TestRepo, type Files } from '@precedent/testing';
import { Context } from '../src/context.js';
import { run } from '../src/program.js';

export const CART = `export function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    sum += items[i].cents;
  }
  return sum;
}
`;
export const BUG = '  for (let i = 0; i < items.length - 1; i++) {';
export const BUGGY_CART = CART.replace('items.length', 'items.length - 1');
export const ON_THE_BUG = { path: 'src/cart.ts', line: 3, quote: BUG };

/** A user's machine: a repository with a bug in progress, an empty data folder and a model to talk to. */
export class Workbench {
  repo: TestRepo;
  model: ScriptedModel;
  env: Record<string, string | undefined>;

  /** Registers hooks that give each test of the file a fresh one. */
  constructor(files: Files = {}) {
    beforeEach(async () => {
      this.repo = new TestRepo({ 'src/cart.ts': CART, ...files }).write({ 'src/cart.ts': BUGGY_CART });
      this.model = await ScriptedModel.start(reviewer(finds()));
      this.env = { PRECEDENT_HOME: tempDir(), PRECEDENT_EMBEDDING_MODEL: 'none', ...this.model.env() };
    });
    afterEach(() => this.model.close());
  }

  /** Runs the command line in this process, with all of its services. */
  async run(args: string[], { stdin = '' as string | Buffer, cwd = this.repo.dir } = {}) {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    const printed = Promise.all([text(stdout), text(stderr)]);
    const input = Readable.from([Buffer.from(stdin)]);
    const status = await run(
      args,
      new Context({ env: this.env, stdin: input, stdout, stderr, cwd: () => cwd }),
    );
    stdout.end();
    stderr.end();
    const [out, err] = await printed;
    return { status, stdout: out, stderr: err };
  }

  /** The result of a command that must succeed. */
  async json(...args: string[]) {
    const { status, stdout, stderr } = await this.run([...args, '--format', 'json']);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  import(rows: object[], ...flags: string[]) {
    return this.run(['memory', 'import', '-', ...flags], {
      stdin: rows.map((row) => JSON.stringify(row)).join('\n'),
    });
  }

  async review(...args: string[]) {
    const { status, stdout, stderr } = await this.run(['review', '--format', 'json', ...args]);
    if (!stdout) throw new Error(stderr);
    return { ...Review.parse(JSON.parse(stdout)), exit: status, stderr };
  }
}
