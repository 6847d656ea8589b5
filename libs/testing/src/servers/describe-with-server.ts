import { findOwnServer, findServer, recordSkip, type Source } from './find-server.js';
import type { OwnServer, RunningServer, ServerKind } from './server-kind.js';

/** Defines the tests. `server()` works inside a test or a hook. */
type Suite<S> = (server: () => S) => void;
type Describe<S> = (name: string, suite: Suite<S>) => void;

/**
 * A `describe` that has a server, or is skipped and named. Await it at the top of the file.
 * The server may be somebody's own, so its tests must keep to names that they made up.
 */
export async function describeWithServer(
  kind: ServerKind,
  name: string,
  suite: Suite<RunningServer>,
): Promise<void> {
  (await describerOf(await findServer(kind, process.env)))(name, suite);
}

/** For tests that stop or reconfigure the server, and so can never use a shared one. */
export async function describeWithOwnServer(
  kind: ServerKind,
  name: string,
  suite: Suite<OwnServer>,
): Promise<void> {
  (await ownServer(kind))(name, suite);
}

/** The same as a `describe` that can be nested in another, for a suite that needs several servers. */
export async function ownServer(kind: ServerKind): Promise<Describe<OwnServer>> {
  return describerOf(await findOwnServer(kind, process.env));
}

async function describerOf<S extends RunningServer>(source: Source<S>): Promise<Describe<S>> {
  // Loaded here, so that the rest of this package works outside jest.
  const { afterAll, beforeAll, describe } = await import('@jest/globals');
  return (name, suite) => {
    let server: S | undefined;
    const defineTests = (): void => {
      suite(() => {
        if (!server) throw new Error(`The server of "${name}" has not started.`);
        return server;
      });
    };

    if ('missing' in source) {
      recordSkip(name, source.missing, process.env);
      describe.skip(`${name} (skipped: ${source.missing})`, defineTests);
      return;
    }
    describe(name, () => {
      beforeAll(async () => {
        server = await source.start();
      });
      defineTests();
      afterAll(() => server?.stop());
    });
  };
}
