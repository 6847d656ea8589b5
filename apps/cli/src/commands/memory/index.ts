import { MemoryKind } from '@precedent/contracts';
import { Option, type Command } from 'commander';
import type { Context } from '../../context.js';
import { examples, formatOption, wholeNumber, withScope } from '../../options.js';
import { add, forget, list, show } from './curate.js';
import { importFile } from './import.js';
import { recall } from './recall.js';

export function addMemoryCommands(program: Command, context: Context): void {
  const memory = program
    .command('memory')
    .description("teach, search and curate the team's memory")
    .addHelpText(
      'after',
      examples(
        ['precedent memory add "Amounts are integer cents."', 'teach a rule'],
        ['precedent memory import threads.jsonl', 'load past reviews'],
        ['precedent memory recall "how do we retry?"', 'see what a review would recall'],
      ),
    );
  const command = (usage: string, description: string): Command =>
    withScope(memory.command(usage).description(description)).addOption(formatOption());

  command('add <rule>', 'teach a rule, in your own words and with its reason')
    .option('--title <text>', 'what citations call it (default: its first words)')
    .option('--path <path>', 'the file or folder that it is about')
    .option('--url <url>', 'where it was decided')
    .action(add.bind(null, context));

  command('import <file>', 'load rules and review threads from JSON Lines (- is stdin)').action(
    importFile.bind(null, context),
  );

  command('recall [question]', 'search the memory as a review does')
    .option('--queries <file>', 'JSON Lines of {id, path, hunk}, each answered on a line of its own')
    .option('--limit <n>', 'memories for each query', wholeNumber(1, 100), 5)
    .action(recall.bind(null, context));

  command('list', 'list memories, newest first')
    .addOption(new Option('--kind <kind>', 'only this kind').choices(MemoryKind.options))
    .action(list.bind(null, context));

  command('show <id>', 'print one memory in full').action(show.bind(null, context));
  command('forget <id>', 'delete a memory').action(forget.bind(null, context));
}
