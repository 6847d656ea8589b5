import { EXIT, type ExitStatus } from '../../../exit-status.js';
import { oneLine, type Terminal } from '../../../terminal.js';
import type { Failure } from './failure.js';
import type { RunOptions } from './mode.js';

const IDS_SHOWN = 3;

/** What every report ends with. */
export interface Ending {
  readonly folder: string;
  /** By this command, for rows that failed too. */
  readonly paidUsd: number | null;
  readonly failures: readonly (Failure & { readonly id: string })[];
  readonly replay: { readonly reworded: number; readonly regressions: readonly string[] } | null;
}

export const dollars = (value: number | null): string =>
  value === null ? 'unknown' : `$${value.toFixed(4)}`;

export function renderReport(paragraphs: readonly string[][], ending: Ending): string {
  const { replay, paidUsd, folder } = ending;
  const last = replay
    ? [
        'This is a replay: nothing was paid, costs are as recorded, and times leave out the model.',
        ...replay.regressions,
      ]
    : [`Paid this time: ${dollars(paidUsd)}. The run is kept in ${folder}.`];
  return [...paragraphs, failuresOf(ending), last]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(oneLine).join('\n'))
    .join('\n\n');
}

export function reportReplay(terminal: Terminal, replay: Ending['replay'], { check }: RunOptions): void {
  if (replay?.reworded) {
    terminal.notices([
      `Answers recorded for prompts that have changed since: ${replay.reworded}. ` +
        'They test the code around the model, and say nothing of the new prompts.',
    ]);
  }
  if (check) for (const regression of replay?.regressions ?? []) terminal.error(regression);
}

export function exitStatusOf(
  { scored, failed }: Record<'scored' | 'failed', number>,
  replay: Ending['replay'],
  { check }: RunOptions,
): ExitStatus {
  if (scored === 0 || (check && replay?.regressions.length)) return EXIT.failed;
  return failed > 0 ? EXIT.partial : EXIT.complete;
}

function failuresOf({ failures }: Ending): string[] {
  if (failures.length === 0) return [];
  const alike = Map.groupBy(failures, ({ cause, message }) => `${cause}: ${message}`);
  return [
    `Failures of infrastructure, which count as no miss: ${failures.length}`,
    ...[...alike].map(([why, rows]) => {
      const ids = rows.slice(0, IDS_SHOWN).map(({ id }) => id);
      const more = rows.length > IDS_SHOWN ? ` and ${rows.length - IDS_SHOWN} more` : '';
      return `- ${ids.join(', ')}${more}: ${why}`;
    }),
  ];
}
