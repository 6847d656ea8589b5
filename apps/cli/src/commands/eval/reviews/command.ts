import type { Command } from 'commander';
import type { Context } from '../../../context.js';
import { examples, wholeNumber } from '../../../options.js';
import { withRunOptions } from '../harness/options.js';
import type { ReviewsOptions } from './eval-reviews.js';

const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

export function addReviewsCommand(evaluate: Command, context: Context): void {
  const command = evaluate
    .command('reviews')
    .description(
      'precision, recall, cost and time on pull requests with known issues, with and without memory',
    )
    .argument('<path>', 'JSON Lines of {id, repo, url, base, head, golden, negative}')
    .option('--limit <n>', 'only the first rows', wholeNumber(1, 1_000_000))
    .option('--ids <ids>', 'only these rows, separated by commas', list)
    .option('--skip <ids>', 'not these rows', list)
    .option('--repos <names>', 'only the rows of these repositories', list)
    .option('--clones <dir>', 'clones, as owner/name or name (default: "clones" beside the file, or here)')
    .option(
      '--diffs <dir>',
      'diffs for rows with no base and head (default: "diffs" beside the file, or here)',
    )
    .option('--memory <file>', "also import this file's memories, as far as they are older than a row");
  withRunOptions(command)
    .addHelpText(
      'after',
      examples(
        ['precedent eval reviews bench.jsonl --limit 5 --budget 2', 'a first look'],
        ['precedent eval reviews bench.jsonl --record run', 'pay once; repeat it to resume'],
        ['precedent eval reviews bench.jsonl --replay run --check', 'a free regression test'],
      ),
    )
    .action(
      context.withStatus(async (_, path: string, options: ReviewsOptions) => {
        // Loaded late, so that no other command pays for it.
        const { evalReviews } = await import('./eval-reviews.js');
        return evalReviews(context, path, options);
      }),
    );
}
