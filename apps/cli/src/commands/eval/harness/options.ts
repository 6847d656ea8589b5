import { Depth } from '@precedent/contracts';
import { Option, type Command } from 'commander';
import { budgetOption, formatOption } from '../../../options.js';

/** The options of every evaluation that calls a model. */
export function withRunOptions(command: Command): Command {
  const budget = budgetOption();
  budget.description = 'the most that this command may pay, the judge included (default: 5)';
  return command
    .addOption(budget)
    .addOption(new Option('--depth <depth>', 'of every review').choices(Depth.options))
    .option('--judge-model <name>', 'scores the reviews (default: the reviewing model)')
    .option('--record <dir>', "keep the run and the model's answers here (default: in the data folder)")
    .option('--fresh', 'discard the earlier run instead of resuming it')
    .addOption(
      new Option('--replay <dir>', 'take every answer from this recording; needs no key').conflicts([
        'record',
        'fresh',
        'budget',
        'depth',
        'judgeModel',
      ]),
    )
    .option('--check', 'fail if the replay falls under the recorded figures')
    .addOption(formatOption());
}
