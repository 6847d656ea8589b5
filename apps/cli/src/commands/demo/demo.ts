import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { Port } from '@precedent/config';
import { SignInLinks } from '@precedent/console';
import { PrecedentError } from '@precedent/contracts';
import type { RunningServer } from '@precedent/service';
import { defaultLogLevel } from '@precedent/telemetry';
import { Context } from '../../context.js';
import { serve } from '../serve.js';
import { demoEnvironment } from './environment.js';
import { openBrowser, openerFor } from './open-browser.js';
import { rehearse } from './rehearsal.js';
import { buildRepository } from './repository.js';
import { summaryOf } from './summary.js';

export async function demo(context: Context, options: { port?: string; open: boolean }): Promise<void> {
  const { terminal } = context;
  const { env, stdin, stdout, stderr } = context.process;
  const { data: port } = Port.safeParse(options.port ?? '0');
  if (port === undefined)
    throw new PrecedentError('invalid-input', '--port needs a whole number from 0 to 65535.');

  defaultLogLevel('error');
  const root = mkdtempSync(join(tmpdir(), 'precedent-demo-'));
  // On exit, as an interrupt ends the process wherever it has got to.
  process.once('exit', () => {
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });
  const [dir, home] = [join(root, 'sample-orders'), join(root, 'data')];
  terminal.progress('Making the sample repository');
  const branches = await buildRepository(dir);

  // The server starts first, so that a port in use is met before a model is paid.
  const whenReady = async ({ ports, http }: RunningServer): Promise<void> => {
    terminal.result(summaryOf(terminal, await rehearse(context, ports.bus, dir, branches)));
    // Made now, since a slow model could outlast the link that the server began with.
    const link = await new SignInLinks(ports.records).create(http?.url ?? '', '/reviews');
    context.isServing = true;
    stderr.write(`\nSign in: ${link}\n`);
    stderr.write(`The link works once. For another: PRECEDENT_HOME=${home} precedent sign-in\n`);
    stderr.write(`The repository is ${dir}. Ctrl-C stops the demo and deletes it all.\n`);
    const opener = options.open ? openerFor(context.process, process.platform) : undefined;
    if (opener) openBrowser(opener, link);
  };
  // What `serve` says of hosts and Slack is of no use here.
  const unheard = new PassThrough().resume();
  const own = new Context({
    env: demoEnvironment(env, home),
    stdin,
    stdout,
    stderr: unheard,
    cwd: () => dir,
  });
  await serve(own, { port }, { sample: true, whenReady });
}
