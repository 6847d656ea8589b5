import { z } from 'zod';

export interface Cap {
  readonly unit: 'usd' | 'tokens';
  readonly amount: number;
}

/** By scope, with the default under `*`. Undefined is no cap. */
export type DailyCaps = ReadonlyMap<string, Cap | undefined>;

const EVERY_OTHER = '*';
const ENTRY = /^(?:(?<scope>.+?)\s*=\s*)?(?:none|(?<amount>\d+(?:\.\d+)?)\s*(?<unit>usd|tokens))$/;
/** No scope of a repository looks like this, so the entry would cap nothing. */
const NOT_A_SCOPE = /:\/\/|^git@|\/$|\/.*\.git$|.\*|\*./;

export const DailyCaps = z.string().transform((text, context): DailyCaps => {
  const caps = new Map<string, Cap | undefined>();
  // A repository's scope is in lower case, however its host spells the name.
  for (const entry of text.toLowerCase().split(',')) {
    const fields = ENTRY.exec(entry.trim())?.groups;
    const { scope = EVERY_OTHER, amount, unit } = fields ?? {};
    if (!fields || caps.has(scope)) {
      context.addIssue(
        'must be a list such as 20usd,github.com/acme/api=500000tokens,big=none, with no scope twice',
      );
      return z.NEVER;
    }
    if (NOT_A_SCOPE.test(scope)) {
      context.addIssue('must name each scope as host/owner/name, not by a URL or a pattern');
      return z.NEVER;
    }
    caps.set(scope, unit === 'usd' || unit === 'tokens' ? { unit, amount: Number(amount) } : undefined);
  }
  return caps;
});

export function dailyCapOf(caps: DailyCaps, scope: string): Cap | undefined {
  const name = scope.toLowerCase();
  return caps.get(caps.has(name) ? name : EVERY_OTHER);
}
