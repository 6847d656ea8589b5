import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import type { Process } from '../terminal.js';

/** What the gateway needs of the command that runs it. */
export interface RunningCommand {
  readonly process: Process;
  readonly cleanUps: Set<() => Promise<unknown>>;
}

/** Reads this machine's repositories. It starts when first asked, in a folder that goes when the command ends. */
export class LocalGateway implements AsyncDisposable {
  private readonly running = new AsyncDisposableStack();
  private started: Promise<Bus> | undefined;

  constructor(private readonly context: RunningCommand) {}

  bus(): Promise<Bus> {
    return (this.started ??= this.start());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.running.disposeAsync();
  }

  private async start(): Promise<Bus> {
    const [{ gateway }, { closePorts, openPrivatePorts, startService }, { defaultLogLevel }] =
      await Promise.all([
        import('@precedent/gateway'),
        import('@precedent/service'),
        import('@precedent/telemetry'),
      ]);
    defaultLogLevel('silent');
    const { running, context } = this;
    const home = await mkdtemp(join(tmpdir(), 'precedent-'));
    // A snapshot of work in progress is not redacted, so it must go even if the command is interrupted.
    const remove = (): Promise<void> => rm(home, { recursive: true, force: true, maxRetries: 3 });
    context.cleanUps.add(remove);
    running.defer(() => remove().finally(() => context.cleanUps.delete(remove)));
    const settings = new Settings({ ...context.process.env, PRECEDENT_HOME: home });
    const ports = running.adopt(await openPrivatePorts(settings), closePorts);
    running.adopt(await startService(gateway, ports), (service) => service.close());
    return ports.bus;
  }
}
