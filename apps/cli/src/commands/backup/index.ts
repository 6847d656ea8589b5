import type { Command } from 'commander';
import type { Context } from '../../context.js';
import { examples, formatOption } from '../../options.js';
import type { Options } from './stores.js';

/** Each is loaded late, so that help and usage errors come at once. */
export function addBackupCommands(program: Command, context: Context): void {
  program
    .command('backup')
    .description("copy every record to one file: the data folder's, or with NATS_URL the cluster's")
    .argument('<file>', 'a new file or an earlier backup (- is stdout)')
    .addOption(formatOption())
    .addHelpText('after', examples(['precedent backup team.backup', 'safe while a server runs']))
    .action(async (file: string, options: Options) =>
      (await import('./backup.js')).backup(context, file, options),
    );

  program
    .command('restore')
    .description('fill the data folder, or with NATS_URL the cluster, from a backup')
    .argument('<file>', 'a backup (- is stdin)')
    .option('--replace', 'erase the records that are there')
    .option('--check', 'only check that the backup is whole')
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(
        ['precedent restore team.backup', 'with the server stopped'],
        ['NATS_URL=nats://… precedent restore team.backup', 'move to a cluster'],
      ),
    )
    .action(async (file: string, options: Options) =>
      (await import('./restore.js')).restore(context, file, options),
    );

  program
    .command('prune')
    .description('remove old reviews and their diffs; memories and verdicts stay')
    .option('--days <days>', 'keep this many, at least 30 (default: PRECEDENT_RETENTION_DAYS)')
    .option('--dry-run', 'only count the reviews')
    .addOption(formatOption())
    .addHelpText('after', examples(['precedent prune --days 90 --dry-run', 'what would go']))
    .action(async (options: Options) => (await import('./prune.js')).prune(context, options));
}
