/** What an answer's headers say of the quota. */
export interface QuotaReport {
  readonly remaining?: number;
  readonly limit?: number;
  /** In seconds: since 1970 on some hosts, and from now on others. */
  readonly reset?: number;
  /** From a host that warns without giving a count. */
  readonly isNearLimit?: boolean;
}

/** Reads the three headers that most hosts send. */
export function quotaIn(headers: Headers, prefix = 'x-ratelimit-'): QuotaReport {
  const numberIn = (name: string): number | undefined => {
    const value = Number.parseInt(headers.get(prefix + name) ?? '', 10);
    return Number.isNaN(value) ? undefined : value;
  };
  return { remaining: numberIn('remaining'), limit: numberIn('limit'), reset: numberIn('reset') };
}
