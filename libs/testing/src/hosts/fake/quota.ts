const HOUR_MS = 3_600_000;

/** A rate limit that fills up again at a set time. */
export class Quota {
  remaining = 5000;
  limit = 5000;
  resetAt = Date.now() + HOUR_MS;

  set(remaining: number, limit: number, resetInMs: number): void {
    Object.assign(this, { remaining, limit, resetAt: Date.now() + resetInMs });
  }

  /** False if nothing was left. */
  take(): boolean {
    if (Date.now() >= this.resetAt) this.set(this.limit, this.limit, HOUR_MS);
    if (this.remaining === 0) return false;
    this.remaining -= 1;
    return true;
  }
}
