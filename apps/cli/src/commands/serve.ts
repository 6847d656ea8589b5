import { Port } from '@precedent/config';
import type { RunningServer } from '@precedent/service';
import { InvalidArgumentError, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples } from '../options.js';
import { oneLine } from '../terminal.js';
import { addAccessCommands } from './serve-access.js';
import { describeSetUp, mayPrintLink, originOf } from './serve-set-up.js';

interface ServeOptions {
  readonly port?: number;
  readonly host?: string;
}

/** How the demo shapes its server. */
interface ServeHooks {
  readonly sample?: boolean;
  readonly whenReady?: (server: RunningServer) => Promise<void>;
}

export function addServeCommand(program: Command, context: Context): void {
  program
    .command('serve')
    .description('serve the console and its API, and review pull requests as their webhooks arrive')
    .option('--port <n>', 'the port; 0 takes any free one (default: PORT, or 8080)', portNumber)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)', notBlank)
    .addHelpText(
      'after',
      examples(
        ['precedent serve', 'behind a proxy or tunnel on this machine'],
        ['precedent serve --host 0.0.0.0 --port 3000', 'for other machines to reach'],
      ),
    )
    .action((options: ServeOptions) => serve(context, options));
  addAccessCommands(program, context);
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

export async function serve(
  context: Context,
  { port, host }: ServeOptions,
  { sample, whenReady }: ServeHooks = {},
): Promise<void> {
  const { settings } = context;
  // First, so that a bad setting stops it before anything has started.
  const setUp = describeSetUp(settings);
  const [{ serveUntilStopped, startServer }, web, { allServices }] = await Promise.all([
    import('@precedent/service'),
    import('@precedent/console'),
    import('../all-services.js'),
  ]);
  await serveUntilStopped('precedent', async () => {
    await using starting = new AsyncDisposableStack();
    const server = await startServer(allServices(sample), settings, { port, address: host });
    starting.defer(() => server.close());

    const url = server.http?.url ?? '';
    const [origin, links] = [originOf(settings, url), new web.SignInLinks(server.ports.records)];
    await links.rememberAddress(origin);
    const hasLink = mayPrintLink(settings, url, context.process.stderr.isTTY === true);
    const link = hasLink ? await links.create(origin) : `${origin}/sign-in`;
    const advice = `The link works once, for ${web.LINK_MINUTES} minutes. "precedent sign-in" prints another.`;
    const lines = [`Listening on ${url}`, ...setUp, `Sign in: ${link}`, ...(hasLink ? [advice] : [])];
    context.terminal.remark(lines.map((line) => `${oneLine(line)}\n`).join(''));
    await whenReady?.(server);
    starting.move();
    return server;
  });
}
