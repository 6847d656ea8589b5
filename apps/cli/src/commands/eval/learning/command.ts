import { InvalidArgumentError, type Command } from 'commander';
import { z } from 'zod';
import type { Context } from '../../../context.js';
import { examples, wholeNumber } from '../../../options.js';
import { withRunOptions } from '../harness/options.js';
import type { LearningOptions } from './options.js';

const IsoDate = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

function date(text: string): string {
  if (IsoDate.safeParse(text).success) return new Date(text).toISOString();
  throw new InvalidArgumentError('It must be a date such as 2026-01-31 or 2026-01-31T09:30:00Z.');
}

export function addLearningCommand(evaluate: Command, context: Context): void {
  const command = evaluate
    .command('learning')
    .description("how often a review makes the remark that the team's reviewer later made")
    .argument(
      '<path>',
      "a repository's URL, a team's folder with memories.jsonl and queries.jsonl, or a folder of teams",
    )
    .option(
      '--until <date>',
      'for a URL, learn up to this date (default: one that leaves some pull requests later)',
      date,
    )
    .option(
      '--past <n>',
      'for a URL, how many earlier pull requests to learn from (default: 200)',
      wholeNumber(1, 100_000),
    )
    .option('--limit <n>', "an even sample of each team's later changes", wholeNumber(0, 1_000_000))
    .option(
      '--merged <n>',
      'also review this many merged changes of each team (default for a URL: 30)',
      wholeNumber(0, 1000),
    )
    .option('--clone <dir>', "for a team's folder, the clone that they come from, or a folder of clones")
    .option('--no-baseline', 'skip the reviews without memory')
    .option(
      '--concurrency <n>',
      'how many reviews or calls to the judge run at once',
      wholeNumber(1, 100),
      4,
    );
  withRunOptions(command)
    .addHelpText(
      'after',
      examples(
        ['precedent eval learning https://github.com/acme/shop --limit 10', 'a first look'],
        ['precedent eval learning teams --limit 10 --record run', 'pay once; repeat it to resume'],
        ['precedent eval learning teams/shop --clone shop --merged 30', 'merged changes too'],
      ),
    )
    .action(
      context.withStatus(async (_, path: string, options: LearningOptions) => {
        // Loaded late, so that no other command pays for it.
        const { evalLearning } = await import('./eval-learning.js');
        return evalLearning(context, path, options);
      }),
    );
}
