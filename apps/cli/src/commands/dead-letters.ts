import type { Bus, DeadLetter } from '@precedent/bus';
import { hasCode, PrecedentError } from '@precedent/contracts';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { examples, formatOption } from '../options.js';
import { oneLine, type Terminal } from '../terminal.js';

interface Options {
  readonly format: 'text' | 'json';
  readonly all?: boolean;
}

const SHOWN_PAYLOAD = 300;

export function addDeadLetterCommands(program: Command, context: Context): void {
  const letters = program
    .command('dead-letters')
    .description("events that a server gave up on: the data folder's, or with NATS_URL the cluster's")
    .addHelpText(
      'after',
      examples(
        ['precedent dead-letters list', 'what failed, and why'],
        ['precedent dead-letters replay --all', 'once the cause is mended'],
      ),
    );
  letters
    .command('list')
    .description('list them, oldest first')
    .addOption(formatOption())
    .action(list.bind(null, context));
  letters
    .command('replay')
    .description('send an event again, to the service that gave up on it')
    .argument('[id]', 'as "list" prints it')
    .option('--all', 'every one of them')
    .addOption(formatOption())
    .action(replay.bind(null, context));
  letters
    .command('discard')
    .description('erase one')
    .argument('<id>', 'as "list" prints it')
    .addOption(formatOption())
    .action(discard.bind(null, context));
}

async function list(context: Context, { format }: Options): Promise<void> {
  const { terminal } = context;
  const letters = await withQueue(context, (bus) => bus.deadLetters());
  if (format === 'json') terminal.json(letters);
  else terminal.result(letters.map((letter) => entryOf(terminal, letter)).join('\n\n') || 'No dead letters.');
}

async function replay(
  context: Context,
  id: string | undefined,
  { all = false, format }: Options,
): Promise<void> {
  if (all === (id !== undefined)) {
    throw new PrecedentError('invalid-input', 'Give either the id of a dead letter or --all.');
  }
  const replayed = await withQueue(context, async (bus) => {
    if (id === undefined) return replayAll(bus, context.terminal);
    await bus.replayDeadLetter(id);
    return [id];
  });
  const count = `${replayed.length} dead letter${replayed.length === 1 ? '' : 's'}`;
  context.terminal.show(format, { replayed }, `Put ${count} back in the queue.`);
}

/** One that has expired, or that somebody else has just taken, does not hold up the rest. */
async function replayAll(bus: Bus, terminal: Terminal): Promise<string[]> {
  const replayed: string[] = [];
  for (const { id } of await bus.deadLetters()) {
    try {
      await bus.replayDeadLetter(id);
      replayed.push(id);
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      terminal.notices([error.message]);
    }
  }
  return replayed;
}

async function discard(context: Context, id: string, { format }: Options): Promise<void> {
  await withQueue(context, (bus) => bus.discardDeadLetter(id));
  context.terminal.show(format, { discarded: id }, `Discarded dead letter ${id}.`);
}

/** Starts no service and consumes nothing, so it is safe beside a server. */
async function withQueue<T>(context: Context, work: (bus: Bus) => Promise<T>): Promise<T> {
  if (context.isRemote) return context.withServices('dead-letters', work);
  const { home, natsUrl } = context.settings;
  const { openNatsBus, openPrivateBus } = await import('@precedent/bus');
  const bus = natsUrl ? await openNatsBus(natsUrl) : openPrivateBus({ home });
  try {
    return await work(bus);
  } finally {
    await bus.close();
  }
}

function entryOf(terminal: Terminal, letter: DeadLetter): string {
  const { id, at, service, subject, attempts, message, payload } = letter;
  return [
    `${terminal.style('bold', oneLine(id))}  ${oneLine(`${at}  ${service}  ${subject}  attempts: ${attempts}`)}`,
    `  ${oneLine(message)}`,
    `  ${terminal.style('dim', oneLine(payload.length > SHOWN_PAYLOAD ? `${payload.slice(0, SHOWN_PAYLOAD)}…` : payload))}`,
  ].join('\n');
}
