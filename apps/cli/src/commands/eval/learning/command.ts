import type { Command } from 'commander';
import type { Context } from '../../../context.js';
import { examples, wholeNumber } from '../../../options.js';
import { withRunOptions } from '../harness/options.js';
import type { LearningOptions } from './options.js';

export function addLearningCommand(evaluate: Command, context: Context): void {
  const command = evaluate
    .command('learning')
    .description("how often a review makes the remark that the team's reviewer later made")
    .argument('<path>', "a team's folder with memories.jsonl and queries.jsonl, or a folder of teams")
    .option('--limit <n>', "an even sample of each team's later changes", wholeNumber(0, 1_000_000))
    .option('--merged <n>', 'also review this many merged changes of each team', wholeNumber(0, 1000))
    .option('--clone <dir>', 'the clone that they come from, or a folder with a clone named after each team')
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
