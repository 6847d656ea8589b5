import { PrecedentError } from '@precedent/contracts';

/** Stops waiting after `ms`. The work itself goes on, and may still succeed. */
export async function inTime<T>(ms: number, work: Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    reject(new PrecedentError('unavailable', `No answer came within ${ms / 1000} s.`));
  }, ms);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
