import type { ModelSettings } from '@precedent/config';
import { z } from 'zod';
import { dayOf } from '../stored-reviews/listing.js';

const DAY_MS = 24 * 3_600_000;

export type Cap = NonNullable<ReturnType<NonNullable<ModelSettings['dailyCapOf']>>>;

const Amount = z.object({ usd: z.number(), tokens: z.number() });
export type Amount = z.infer<typeof Amount>;

export const NOTHING: Amount = { usd: 0, tokens: 0 };

/** The worst case of a call under way. */
const Hold = Amount.extend({ id: z.string(), until: z.number() });
export type Hold = z.infer<typeof Hold>;

/** What one scope has spent in one UTC day. */
export const Account = z.object({ day: z.iso.date(), spent: Amount, holds: z.array(Hold) });
export type Account = z.infer<typeof Account>;

/** Starts a new day, and books in full each hold whose process died: the call may well have been billed. */
export function upToDate(account: Account | undefined, now: number): Account {
  const day = dayOf(now);
  // A replica whose clock is behind must not bring yesterday back, nor a clock that jumped ahead stop every reset.
  if (!account || account.day < day || account.day > dayOf(now + DAY_MS))
    return { day, spent: NOTHING, holds: [] };
  const lapsed = account.holds.filter(({ until }) => until <= now);
  if (lapsed.length === 0) return account;
  const holds = account.holds.filter((hold) => !lapsed.includes(hold));
  return { ...account, spent: sum([account.spent, ...lapsed]), holds };
}

/** `wait` when only calls under way are in the way, since they rarely use all that they hold. */
export function admission({ spent, holds }: Account, wanted: Amount, cap: Cap): 'go' | 'wait' | 'refuse' {
  if (sum([spent, wanted])[cap.unit] > cap.amount) return 'refuse';
  return sum([spent, wanted, ...holds])[cap.unit] > cap.amount ? 'wait' : 'go';
}

/** Replaces a hold by what its call used. A missing hold was booked when it lapsed, or is from an earlier day. */
export function settled(account: Account, id: string, used: Amount): Account {
  const holds = account.holds.filter((hold) => hold.id !== id);
  if (holds.length === account.holds.length) return account;
  return { ...account, spent: sum([account.spent, used]), holds };
}

function sum(amounts: readonly Amount[]): Amount {
  return amounts.reduce(
    (total, { usd, tokens }) => ({ usd: total.usd + usd, tokens: total.tokens + tokens }),
    NOTHING,
  );
}
