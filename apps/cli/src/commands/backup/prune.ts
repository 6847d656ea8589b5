import { connectNats } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { pruneReviews } from '@precedent/reasoning';
import { openJetStreamRecords, openSqliteRecords, pruneLeases } from '@precedent/records';
import type { Context } from '../../context.js';
import { counted, withStore, type Options } from './stores.js';

/** Longer than any write waits between reading a record and replacing it. */
const MARKERS_KEPT_MS = 3_600_000;

interface PruneOptions extends Options {
  readonly days?: string;
  readonly dryRun?: boolean;
}

export async function prune(context: Context, { days, dryRun = false, format }: PruneOptions): Promise<void> {
  const { terminal } = context;
  const { home, natsUrl, server } = new Settings({
    ...context.process.env,
    ...(days !== undefined && { PRECEDENT_RETENTION_DAYS: days }),
  });
  if (server.retentionDays === undefined)
    terminal.notices([
      'Reviews are kept for ever. To remove old ones, pass --days or set PRECEDENT_RETENTION_DAYS.',
    ]);

  const result = await withStore(context, async (store) => {
    await using held = new AsyncDisposableStack();
    const records = held.adopt(
      natsUrl ? await openJetStreamRecords(await connectNats(natsUrl)) : openSqliteRecords(home),
      (open) => open.close(),
    );
    const reviews = await pruneReviews(records, server.retentionDays, { dryRun });
    if (dryRun) return { reviews, leftovers: 0 };
    const leases = await pruneLeases(records, []);
    return { reviews, leftovers: leases + (await store.compact(new Date(Date.now() - MARKERS_KEPT_MS))) };
  });
  const reviews = counted(result.reviews, 'review');
  terminal.show(
    format,
    { ...result, dryRun },
    dryRun ? `Would remove ${reviews}.` : `Removed ${reviews} and ${counted(result.leftovers, 'leftover')}.`,
  );
}
