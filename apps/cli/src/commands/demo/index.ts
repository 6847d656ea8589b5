import type { Command } from 'commander';
import type { Context } from '../../context.js';
import { examples } from '../../options.js';

export function addDemoCommand(program: Command, context: Context): void {
  program
    .command('demo')
    .description("review a sample team's changes, and open the console on them")
    .option('--port <n>', 'the port (default: any free one)')
    .option('--no-open', 'print the sign-in link, and start no browser')
    .addHelpText(
      'after',
      examples(
        ['precedent demo', 'with checks, history and the graph alone'],
        ['ANTHROPIC_API_KEY=… precedent demo', 'with Claude as well, which is paid for'],
      ),
    )
    .action(async (options: { port?: string; open: boolean }) => {
      await (await import('./demo.js')).demo(context, options);
    });
}
