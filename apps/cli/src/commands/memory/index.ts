import { LessonKind, MemoryKind, MemoryStatus, ScopeSettings } from '@precedent/contracts';
import { Argument, Option, type Command } from 'commander';
import type { Context } from '../../context.js';
import { budgetOption, examples, formatOption, wholeNumber, withModel, withScope } from '../../options.js';
import { addCheckCommands, CHECK_HELP } from './checks.js';
import { add, approve, dismiss, edit, forget, restore, retire, share } from './curate.js';
import { distil } from './distil.js';
import { importFile } from './import.js';
import { move } from './move.js';
import { exportAll, list, show } from './read.js';
import { recall } from './recall.js';
import { reindex } from './reindex.js';
import { mission, people, visibility } from './settings.js';

export function addMemoryCommands(program: Command, context: Context): void {
  const memory = program
    .command('memory')
    .description("teach, search and curate the team's memory")
    .addHelpText(
      'after',
      examples(
        ['precedent memory add "Amounts are integer cents."', 'teach a rule'],
        ['precedent memory add "…" --scope \'github.com/acme/*\'', "teach all of an owner's repositories"],
        ['precedent memory import threads.jsonl', 'load past reviews'],
        ['precedent memory recall "how do we retry?"', 'see what a review would recall'],
        ['precedent memory export > memory.jsonl', 'keep a copy that imports again'],
      ),
    );
  const command = (usage: string, description: string, format = formatOption()): Command =>
    withScope(memory.command(usage).description(description)).addOption(format);
  const revision = (usage: string, description: string): Command =>
    command(usage, description).option('--why <text>', "for the memory's history");
  const withWords = (worded: Command): Command =>
    worded
      .option('--title <text>', 'what citations call it (default: its first words)')
      .option('--reason <text>', 'why the team holds it')
      .option('--path <path>', 'the file, folder or glob that it is about');

  withModel(withWords(command('add <rule>', 'teach a rule, in your own words')))
    .addOption(new Option('--kind <kind>', 'what it is (default: rule)').choices(LessonKind.options))
    .option('--url <url>', 'where it was decided')
    .option('--supersedes <id>', 'the memory that it takes the place of')
    .option('--check <check>', `enforce it in every review: ${CHECK_HELP}`)
    .action(add.bind(null, context));

  addCheckCommands(memory, context);

  withModel(
    command('import <file>', 'load rules, threads, past changes or an export from JSON Lines (- is stdin)'),
  ).action(importFile.bind(null, context));

  command('distil', 'have the model draw lessons from what it has not read yet')
    .alias('distill')
    .addOption(budgetOption())
    .action(context.withStatus(distil));

  command('mission', 'print or replace what the model is told to keep')
    .addOption(new Option('--file <file>', 'the new mission (- is stdin)').conflicts('reset'))
    .option('--reset', 'go back to the default')
    .action(mission.bind(null, context));

  command('recall [question]', 'search the memory as a review does')
    .option('--queries <file>', 'JSON Lines of {id, path, hunk}, each answered on a line of its own')
    .option('--limit <n>', 'memories for each query', wholeNumber(1, 100), 5)
    .action(recall.bind(null, context));

  command('list', 'list memories, newest first')
    .addOption(new Option('--kind <kind>', 'only this kind').choices(MemoryKind.options))
    .addOption(new Option('--status <status>', 'only this status').choices(MemoryStatus.options))
    .action(list.bind(null, context));

  command('show <id>', 'print one memory, with its evidence and history').action(show.bind(null, context));

  withWords(revision('edit <id>', 'reword a lesson').option('--text <text>', 'what it says')).action(
    edit.bind(null, context),
  );
  revision('retire <id>', 'stop using a memory, and keep it visible').action(retire.bind(null, context));
  revision('restore <id>', 'use a retired, superseded or merged memory again').action(
    restore.bind(null, context),
  );
  revision('approve <id>', 'put a proposed lesson in force').action(approve.bind(null, context));
  revision('dismiss <id>', 'turn a proposed lesson down').action(dismiss.bind(null, context));

  command('forget [id]', 'erase a memory everywhere')
    .option('--person <name>', 'erase all that is held about one person instead, in every scope')
    .action(forget.bind(null, context));

  revision('share <id>', "let the organisation's other repositories use a memory")
    .option('--undo', 'stop sharing it')
    .action(share.bind(null, context));

  command('move', 'bring over the memory of a scope that the repository had before its remote changed')
    .requiredOption('--from <scope>', 'the scope that holds it')
    .option('--decline', 'leave it there, and stop offering it')
    .action(move.bind(null, context));

  command('visibility', 'print or say whether the repository is public, which limits sharing')
    .addArgument(new Argument('[visibility]').choices(ScopeSettings.shape.visibility.options))
    .action(visibility.bind(null, context));

  command('people', "list authors' patterns, which are for operators only")
    .option('--opt-in <name>', "use this author's patterns in reviews of their changes, as they asked")
    .option('--opt-out <name>', 'stop that')
    .action(people.bind(null, context));

  const exportFormat = new Option('--format <format>', 'jsonl, or its alias json, imports again')
    .choices(['jsonl', 'json', 'markdown'])
    .default('jsonl');
  command('export', 'print every memory, for a team to commit', exportFormat)
    .option('--people', 'say whose changes each is about, from which patterns can be worked out')
    .action(exportAll.bind(null, context));

  command('reindex', 'build the index again, with the embedding model that is now set').action(
    context.withStatus(reindex),
  );
}
