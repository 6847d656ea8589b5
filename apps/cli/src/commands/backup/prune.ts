import { connectNats } from '@precedent/bus';
import { RetentionDays } from '@precedent/config';
import { PrecedentError } from '@precedent/contracts';
import { pruneReviews, pruneUnfinished } from '@precedent/reasoning';
import { openJetStreamRecords, openSqliteRecords, pruneLeases } from '@precedent/records';
import type { Context } from '../../context.js';
import { counted, storeSettings, withStore, type Options } from './stores.js';

/** Longer than any write waits between reading a record and replacing it. */
const MARKERS_KEPT_MS = 3_600_000;

interface PruneOptions extends Options {
  readonly days?: string;
  readonly dryRun?: boolean;
}

export async function prune(context: Context, { days, dryRun = false, format }: PruneOptions): Promise<void> {
  const { terminal } = context;
  const settings = storeSettings(context);
  const { home, natsUrl } = settings;
  const kept = days === undefined ? settings.server.retentionDays : daysIn(days);
  if (kept === undefined)
    terminal.notices([
      'Reviews are kept for ever. To remove old ones, pass --days or set PRECEDENT_RETENTION_DAYS.',
    ]);

  const result = await withStore(settings, async (store) => {
    await using held = new AsyncDisposableStack();
    const records = held.adopt(
      natsUrl ? await openJetStreamRecords(await connectNats(natsUrl)) : openSqliteRecords(home),
      (open) => open.close(),
    );
    const reviews = await pruneReviews(records, kept, { dryRun });
    if (dryRun) return { reviews, leftovers: 0 };
    const leftovers =
      (await pruneUnfinished(records, kept)) +
      (await pruneLeases(records, [])) +
      (await store.compact(new Date(Date.now() - MARKERS_KEPT_MS)));
    return { reviews, leftovers };
  });
  const reviews = counted(result.reviews, 'review');
  terminal.show(
    format,
    { ...result, dryRun },
    dryRun ? `Would remove ${reviews}.` : `Removed ${reviews} and ${counted(result.leftovers, 'leftover')}.`,
  );
}

/** Not 0, which in the setting keeps every review, and here would be read as keeping none. */
function daysIn(text: string): number {
  const days = RetentionDays.safeParse(text).data;
  if (days) return days;
  throw new PrecedentError('invalid-input', '--days needs a whole number, at least 30.');
}
