import {
  DiagnoseGateway,
  DiagnoseMemory,
  DiagnoseReasoning,
  messageOf,
  type Diagnosis,
} from '@precedent/contracts';
import type { Context } from '../context.js';
import { EXIT, type ExitStatus } from '../exit-status.js';
import { oneLine } from '../terminal.js';
import { diagnoseSlack } from './doctor-slack.js';

const COLORS = { ok: 'green', warning: 'yellow', error: 'red' } as const;

export async function doctor(context: Context, options: { format: 'text' | 'json' }): Promise<ExitStatus> {
  const { terminal } = context;
  terminal.progress('Checking the set-up');
  const checks: Diagnosis[] = [
    { name: 'node', status: 'ok', detail: process.version },
    ...(await orFailure('set-up', () => diagnose(context))),
  ];

  if (options.format === 'json') {
    terminal.json({ checks });
  } else {
    const width = Math.max(...checks.map(({ name }) => name.length));
    for (const { name, status, detail } of checks) {
      terminal.result(
        `${terminal.style(COLORS[status], status.padEnd(8))} ${name.padEnd(width)}  ${oneLine(detail)}`,
      );
    }
  }
  return checks.some(({ status }) => status === 'error') ? EXIT.failed : EXIT.complete;
}

async function diagnose(context: Context): Promise<Diagnosis[]> {
  const data = context.isRemote ? [] : await diagnoseData(context.settings.home);
  return context.withServices('doctor', async (bus) => {
    const checks = await Promise.all([
      orFailure('gateway', () => bus.request(DiagnoseGateway, {})),
      orFailure('scope', async () => {
        const { scope, repository } = await context.locate(bus, {});
        return [
          { name: 'scope', status: 'ok', detail: `${scope} (${repository?.root ?? 'not in a repository'})` },
        ];
      }),
      orFailure('memory', () => bus.request(DiagnoseMemory, {})),
      orFailure('reasoning', () => bus.request(DiagnoseReasoning, {})),
      // A server's tokens are not this machine's.
      context.isRemote ? [] : orFailure('slack', () => diagnoseSlack(context.settings.slack)),
    ]);
    return [...data, ...checks.flat()];
  });
}

/** Other commands open the records for reading where they must, so starting the services proves too little. */
async function diagnoseData(home: string): Promise<Diagnosis[]> {
  await (await import('@precedent/records')).openSqliteRecords(home).close();
  return [{ name: 'data', status: 'ok', detail: home }];
}

async function orFailure(name: string, check: () => Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  try {
    return await check();
  } catch (error) {
    return [{ name, status: 'error', detail: messageOf(error) }];
  }
}
