import { constants } from 'node:os';
import { messageOf } from '@precedent/contracts';
import { Context } from './context.js';
import { EXIT } from './exit-status.js';
import { run } from './program.js';

const args = process.argv.slice(2);
const context = new Context(process);

// A reader such as `head` may leave before the result is written, and that is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  context.terminal.error(`Cannot write the result: ${error.message}`);
  process.exit(EXIT.failed);
});

// Node would print the error as it is, with whatever text of the change it quotes. A server logs its own crash.
process.on('uncaughtException', (error) => {
  if (process.listenerCount('uncaughtException') > 1) return;
  context.terminal.error(`Precedent crashed: ${messageOf(error)}`);
  process.exit(EXIT.failed);
});

// A signal interrupts a command, but `serve` listens for itself and finishes its work first.
const interrupts = args[0] === 'serve' ? [] : (['SIGINT', 'SIGTERM'] as const);
for (const signal of interrupts) {
  process.once(signal, () => {
    if (context.isServing) return;
    context.terminal.clearProgress();
    void Promise.allSettled([...context.cleanUps].map((cleanUp) => cleanUp())).then(() =>
      process.exit(128 + constants.signals[signal]),
    );
  });
}

process.exitCode = await run(args, context);
