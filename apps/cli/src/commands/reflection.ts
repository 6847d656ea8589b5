import { Option, type Command } from 'commander';
import type { Context } from '../context.js';
import { examples, formatOption, withModel, withScope } from '../options.js';
import { learn } from './learn.js';
import { log } from './log.js';
import { playbook } from './playbook.js';

/** The commands that look at a team's past as a whole. */
export function addReflectionCommands(program: Command, context: Context): void {
  withModel(withScope(program.command('learn')))
    .description(
      "read a repository's documents, history and past review threads into memory; --repo takes a URL too",
    )
    .option('--no-history', 'leave its commits alone')
    .option('--no-threads', 'leave its host alone')
    .option('--ref <ref>', 'the commit to read (default: HEAD)')
    .addOption(formatOption())
    .action(context.withStatus(learn));

  withScope(program.command('playbook'))
    .description("write the team's review playbook, or ask it a question")
    .option('--ask <question>', 'answer from memory, with checked citations')
    .addOption(
      new Option('--people', "add each author's patterns, which are for operators only").conflicts('ask'),
    )
    .option('--no-model', 'with --ask, list the closest memories instead')
    .addOption(formatOption('markdown'))
    .addHelpText(
      'after',
      examples(
        ['precedent playbook > PLAYBOOK.md', 'to commit'],
        ['precedent playbook --ask "why integer cents?"', 'to find out'],
      ),
    )
    .action(playbook.bind(null, context));

  withScope(program.command('log'))
    .description("show a day's reviews")
    .argument('[day]', 'today, yesterday or a date such as 2026-01-31', 'today')
    .addOption(formatOption())
    .action(log.bind(null, context));
}
