/** Gives what `work` does, or fails with `overdue()` if that takes longer. The work itself is not stopped. */
export async function within<T>(ms: number, work: T | Promise<T>, overdue: () => Error): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    reject(overdue());
  }, ms);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
