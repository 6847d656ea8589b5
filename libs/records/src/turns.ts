/** Lets the callers of this process that want the same thing go one at a time, in order. */
export class Turns {
  private readonly last = new Map<string, Promise<undefined>>();

  /** Waits for a turn, which lasts until it is disposed of. */
  async take(name: string): Promise<Disposable> {
    const before = this.last.get(name);
    const { promise: ours, resolve: end } = Promise.withResolvers<undefined>();
    this.last.set(name, ours);
    await before;
    return {
      [Symbol.dispose]: () => {
        if (this.last.get(name) === ours) this.last.delete(name);
        end(undefined);
      },
    };
  }
}
