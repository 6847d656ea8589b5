import type { IssuedToken, Sent } from '@precedent/api';
import type { Tokens } from '@precedent/console';
import { PrecedentError } from '@precedent/contracts';
import type { Records } from '@precedent/records';
import { Option, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples, formatOption, wholeNumber } from '../options.js';
import { oneLine } from '../terminal.js';

interface Printing {
  readonly format: 'text' | 'json';
}

interface CreateOptions extends Printing, Pick<Sent<'POST /tokens'>, 'role' | 'days'> {
  readonly scope: string[];
}

/** A server's tokens: through its API, or straight in its records for somebody who can write them. */
type TokenStore = Pick<Tokens, 'create' | 'list' | 'revoke'>;

export function addAccessCommands(program: Command, context: Context): void {
  program
    .command('sign-in')
    .description('print a link that signs one browser in to the console, as the admin')
    .action(signIn.bind(null, context));

  const token = program
    .command('token')
    .description("tokens for programs, and for the command line on other people's machines")
    .addHelpText(
      'after',
      examples(["precedent token create ci --role reviewer --scope 'github.com/acme/*'", 'for 90 days']),
    );
  token
    .command('create')
    .description('issue one, and print it this once')
    .argument('<name>', 'what its verdicts and memories are signed with')
    .addOption(
      new Option('--role <role>', 'what it may do')
        .choices(['viewer', 'reviewer', 'operator'])
        .default('viewer'),
    )
    .requiredOption('--scope <scopes...>', 'where: scopes, prefixes that end in /*, or *')
    .option('--days <n>', 'how long it lasts (default: 90)', wholeNumber(1, 3650))
    .addOption(formatOption())
    .action(create.bind(null, context));
  token.command('list').description('list them').addOption(formatOption()).action(list.bind(null, context));
  token
    .command('revoke')
    .description('end one, and its sessions')
    .argument('<id>', 'as "list" prints it')
    .addOption(formatOption())
    .action(revoke.bind(null, context));
}

async function signIn(context: Context): Promise<void> {
  if (context.isRemote) {
    throw new PrecedentError(
      'invalid-input',
      "A link is made on the server's own machine, without PRECEDENT_URL. From here, enter your token on the console's sign-in page.",
    );
  }
  const { LINK_MINUTES, SignInLinks } = await import('@precedent/console');
  await withRecords(context, async (records) => {
    const links = new SignInLinks(records);
    const origin = context.settings.console.publicUrl ?? (await links.lastAddress());
    if (!origin) {
      throw new PrecedentError(
        'not-found',
        'No server has used this data folder. Run "precedent serve", or set the PRECEDENT_HOME or PRECEDENT_CONSOLE_URL that it has.',
      );
    }
    context.terminal.result(await links.create(origin));
    context.terminal.notices([`It works once, for ${LINK_MINUTES} minutes.`]);
  });
}

async function create(
  context: Context,
  name: string,
  { format, scope, ...terms }: CreateOptions,
): Promise<void> {
  const { NewToken } = await import('@precedent/api');
  const { data: wanted, error } = NewToken.safeParse({ name, scopes: scope, ...terms });
  if (!wanted) {
    const [issue] = error.issues;
    throw new PrecedentError(
      'invalid-input',
      `The token's ${String(issue?.path[0])} is wrong: ${issue?.message ?? ''}.`,
    );
  }
  const issued = await withTokens(context, (tokens) =>
    tokens.create(wanted, context.process.env.USER ?? 'admin'),
  );
  context.terminal.show(format, issued, issued.token);
  context.terminal.notices([`${lineOf(issued)}. Keep the token now: only its hash is stored.`]);
}

async function list(context: Context, { format }: Printing): Promise<void> {
  const tokens = await withTokens(context, (store) => store.list());
  if (format === 'json') context.terminal.json(tokens);
  else context.terminal.result(tokens.map(lineOf).join('\n') || 'No tokens.');
}

async function revoke(context: Context, id: string, { format }: Printing): Promise<void> {
  const revoked = await withTokens(context, (tokens) => tokens.revoke(id));
  context.terminal.show(format, revoked, `Revoked ${revoked.name} (${revoked.id}).`);
}

function lineOf({ id, name, role, scopes, expiresAt }: IssuedToken): string {
  const end = `${Date.parse(expiresAt) > Date.now() ? 'until' : 'expired'} ${expiresAt.slice(0, 10)}`;
  return oneLine(`${id}  ${name}  ${role} in ${scopes.join(', ')}  ${end}`);
}

async function withTokens<T>(context: Context, work: (tokens: TokenStore) => Promise<T>): Promise<T> {
  if (context.isRemote) {
    const api = new (await import('../remote/client.js')).ApiClient(context.settings.remote);
    return work({
      create: (wanted) => api.call('POST /tokens', wanted),
      list: async () => (await api.call('GET /tokens', {})).tokens,
      revoke: (id) => api.call('DELETE /tokens/{id}', { id }),
    });
  }
  const { Tokens } = await import('@precedent/console');
  return withRecords(context, (records) => work(new Tokens(records)));
}

/** The data folder's, or with NATS_URL the cluster's. It starts no service, so it is safe beside a server. */
async function withRecords<T>(context: Context, work: (records: Records) => Promise<T>): Promise<T> {
  const { home, natsUrl } = context.settings;
  const [{ connectNats }, stores] = await Promise.all([
    import('@precedent/bus'),
    import('@precedent/records'),
  ]);
  const records = await (natsUrl
    ? stores.openJetStreamRecords(await connectNats(natsUrl))
    : stores.openSqliteRecords(home));
  try {
    return await work(records);
  } finally {
    await records.close();
  }
}
