import type { Command } from 'commander';
import type { Context } from '../../context.js';
import { formatOption } from '../../options.js';
import { addLearningCommand } from './learning/command.js';
import { evalRecall } from './recall.js';
import { addReviewsCommand } from './reviews/command.js';
import { evalSameFinding } from './same-finding.js';

export function addEvalCommands(program: Command, context: Context): void {
  const evaluate = program.command('eval').description('measure Precedent on labelled data');

  evaluate
    .command('recall')
    .description('how often recall finds the earlier threads that bear on a hunk')
    .argument('<path>', "a team's folder with memories.jsonl and queries.jsonl, or a folder of teams")
    .addOption(formatOption())
    .action(evalRecall.bind(null, context));

  evaluate
    .command('same-finding')
    .description('how well two comments on one issue are told from two issues')
    .argument('<path>', 'JSON Lines of {a, b, same} (- is stdin)')
    .addOption(formatOption())
    .action(evalSameFinding.bind(null, context));

  addReviewsCommand(evaluate, context);
  addLearningCommand(evaluate, context);
}
