import { Port } from '@precedent/config';
import { InvalidArgumentError, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples } from '../options.js';
import { oneLine } from '../terminal.js';
import { describeSetUp } from './serve-set-up.js';

interface ServeOptions {
  readonly port?: number;
  readonly host?: string;
}

export function addServeCommand(program: Command, context: Context): void {
  program
    .command('serve')
    .description('review pull requests as their webhooks arrive, with every service in this process')
    .option('--port <n>', 'the port; 0 takes any free one (default: PORT, or 8080)', portNumber)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)', notBlank)
    .addHelpText(
      'after',
      examples(
        ['precedent serve', 'behind a proxy or tunnel on this machine'],
        ['precedent serve --host 0.0.0.0 --port 3000', 'for other machines to reach'],
      ),
    )
    .action(serve.bind(null, context));
}

function portNumber(text: string): number {
  const { data: port } = Port.safeParse(text);
  if (port === undefined) throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
  return port;
}

/** Node takes a blank address, as an unset shell variable gives, for every interface. */
function notBlank(text: string): string {
  if (text.trim()) return text.trim().replace(/^\[(.*:.*)\]$/, '$1');
  throw new InvalidArgumentError('It must be an address, such as 127.0.0.1.');
}

async function serve(context: Context, { port, host }: ServeOptions): Promise<void> {
  const { settings } = context;
  // First, so that a bad setting stops it before anything has started.
  const setUp = describeSetUp(settings);
  const [{ serveUntilStopped, startServer }, { ingest }, { notifier }, { LOCAL_SERVICES }] =
    await Promise.all([
      import('@precedent/service'),
      import('@precedent/ingest'),
      import('@precedent/notifier'),
      import('../local-services.js'),
    ]);
  await serveUntilStopped('precedent', async () => {
    const server = await startServer([...LOCAL_SERVICES, ingest, notifier], settings, {
      port,
      address: host,
    });
    const lines = [`Listening on ${server.http?.url ?? 'no port'}`, ...setUp];
    context.process.stderr.write(lines.map((line) => `${oneLine(line)}\n`).join(''));
    return server;
  });
}
