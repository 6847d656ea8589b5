import { readFileSync } from 'node:fs';
import { Depth, messageOf, Reach, Verdict } from '@precedent/contracts';
import { Argument, Command, CommanderError, Option } from 'commander';
import { z } from 'zod';
import { addBackupCommands } from './commands/backup/index.js';
import { addDeadLetterCommands } from './commands/dead-letters.js';
import { addDemoCommand } from './commands/demo/index.js';
import { doctor } from './commands/doctor.js';
import { addEvalCommands } from './commands/eval/index.js';
import { feedback } from './commands/feedback.js';
import { addMemoryCommands } from './commands/memory/index.js';
import { addReflectionCommands } from './commands/reflection.js';
import { review } from './commands/review.js';
import { addRulesCommand } from './commands/rules.js';
import { addServeCommand } from './commands/serve.js';
import type { Context } from './context.js';
import { EXIT, exitStatusOf, type ExitStatus } from './exit-status.js';
import { examples, formatOption, withScope } from './options.js';

const { version } = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')));

const REVIEW_EXAMPLES = examples(
  ['precedent review', 'the work in progress'],
  ['precedent review --base main', 'this branch, against its merge base'],
  ['precedent review --base HEAD~1 --depth fast', 'the last commit, quickly'],
  ['git show | precedent review --diff -', 'a patch'],
  ['precedent review URL --post', 'a pull request, with comments on it'],
  ['precedent review --format sarif > out.sarif', 'for code scanning'],
);
const EXIT_STATUSES =
  '\nExit status: 0 complete, with or without findings; 1 failed; 2 bad usage or input; 3 partial.';

/** Runs one command line. Whatever goes wrong ends as one line on stderr and an exit status. */
export async function run(args: readonly string[], context: Context): Promise<ExitStatus> {
  try {
    await defineProgram(context).parseAsync(args, { from: 'user' });
    return context.status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.complete : EXIT.badInput;
    context.terminal.error(messageOf(error));
    return exitStatusOf(error);
  }
}

function defineProgram(context: Context): Command {
  const { terminal } = context;
  const program = new Command('precedent')
    .description('A code reviewer that remembers what your team decided.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => {
        terminal.result(text);
      },
      writeErr: (text) => {
        terminal.remark(text);
      },
    })
    .addHelpText('after', `${REVIEW_EXAMPLES}\n${EXIT_STATUSES}`);

  withScope(program.command('review'))
    .description('review a branch, the work in progress, a patch or a pull request')
    .argument('[url]', 'a pull request on a configured host')
    .option('--post', 'comment on that pull request')
    .option('--base <ref>', 'what the change would be merged into (default: the default branch)')
    .option('--head <ref>', 'the tip of the change (default: HEAD)')
    .addOption(
      new Option('--diff <file>', 'review this patch instead (- is stdin)').conflicts(['base', 'head']),
    )
    .addOption(new Option('--depth <depth>', 'thorough adds tools and a second look').choices(Depth.options))
    .addOption(formatOption('markdown', 'sarif'))
    .option('--no-model', 'send nothing to a model; report only what needs none')
    .option('--no-memory', 'use no rule file, recall nothing and withhold nothing')
    .option('--no-cache', 'reuse no earlier findings')
    .addHelpText('after', `${REVIEW_EXAMPLES}\n${EXIT_STATUSES}`)
    .action(context.withStatus(review));

  program
    .command('feedback')
    .description('accept or reject a finding; a rejected one is withheld from then on')
    .argument('<finding-id>', 'as a review prints it')
    .addArgument(new Argument('<verdict>', 'your decision').choices(Verdict.options))
    .option('--reason <text>', 'why, in a line; later reviews are told')
    .addOption(
      new Option(
        '--reach <reach>',
        'kind: withhold its like anywhere; once: only here (default: as far as the reason holds)',
      ).choices(Reach.options),
    )
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(['precedent feedback 3f9c2a7be041 reject --reason "The proxy retries."', 'stop hearing it']),
    )
    .action(feedback.bind(null, context));

  addMemoryCommands(program, context);
  addRulesCommand(program, context);
  addReflectionCommands(program, context);
  addServeCommand(program, context);
  addDemoCommand(program, context);
  addDeadLetterCommands(program, context);
  addBackupCommands(program, context);
  addEvalCommands(program, context);

  program
    .command('doctor')
    .description('check git, the data folder, embeddings and the model')
    .addOption(formatOption())
    .action(context.withStatus(doctor));

  return program;
}
