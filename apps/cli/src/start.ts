import { constants } from 'node:os';
import { Context } from './context.js';
import { EXIT } from './exit-status.js';
import { run } from './program.js';

const context = new Context(process);

// A reader such as `head` may leave before the result is written, and that is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  context.terminal.error(`Cannot write the result: ${error.message}`);
  process.exit(EXIT.failed);
});

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.once(signal, () => {
    context.terminal.clearProgress();
    void Promise.allSettled([...context.cleanUps].map((cleanUp) => cleanUp())).then(() =>
      process.exit(128 + constants.signals[signal]),
    );
  });
}

process.exitCode = await run(process.argv.slice(2), context);
