import { z } from 'zod';

export interface Cap {
  readonly unit: 'usd' | 'tokens';
  readonly amount: number;
}

/** By scope, with the default under `*`. Undefined is no cap. */
export type DailyCaps = ReadonlyMap<string, Cap | undefined>;

const EVERY_OTHER = '*';
const ENTRY = /^(?:(?<scope>.+?)\s*=\s*)?(?:none|(?<amount>\d+(?:\.\d+)?)\s*(?<unit>usd|tokens))$/;

export const DailyCaps = z.string().transform((text, context): DailyCaps => {
  const caps = new Map<string, Cap | undefined>();
  for (const entry of text.split(',')) {
    const fields = ENTRY.exec(entry.trim())?.groups;
    const { scope = EVERY_OTHER, amount, unit } = fields ?? {};
    if (!fields || caps.has(scope)) {
      context.addIssue(
        'must be a list such as 20usd,github.com/acme/api=500000tokens,big=none, with no scope twice',
      );
      return z.NEVER;
    }
    caps.set(scope, unit === 'usd' || unit === 'tokens' ? { unit, amount: Number(amount) } : undefined);
  }
  return caps;
});

export function dailyCapOf(caps: DailyCaps, scope: string): Cap | undefined {
  return caps.get(caps.has(scope) ? scope : EVERY_OTHER);
}
