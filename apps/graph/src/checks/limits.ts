import type { TimeLimits } from './matching/matcher.js';

/** As docs/checks.md states them. A sound rule takes milliseconds on a file. */
export const REVIEW_LIMITS: TimeLimits = { stepMs: 3000, totalMs: 20_000 };
export const TESTING_LIMITS: TimeLimits = { stepMs: 3000, totalMs: 120_000 };
