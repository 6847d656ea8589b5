import { Settings } from '@precedent/config';
import { escapeCiCommands, hasCode, messageOf, PrecedentError } from '@precedent/contracts';
import { log, logCrashes, startTelemetry } from '@precedent/telemetry';
import { startServer, type RunningServer } from './start-server.js';
import type { ServiceDefinition } from './start-service.js';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** The whole of a service's `main.ts`: serves on NATS until it is told to stop. It sets the exit status. */
export async function runService(definition: ServiceDefinition): Promise<void> {
  try {
    await serveUntilStopped(definition.name, () => {
      const settings = new Settings(process.env);
      if (settings.natsUrl) return startServer([definition], settings);
      throw new PrecedentError(
        'invalid-input',
        'A service in its own process reaches the others through NATS. Set NATS_URL, such as nats://localhost:4222.',
      );
    });
  } catch (error) {
    if (!(error instanceof PrecedentError)) log.error({ err: error }, 'The service failed');
    // Written whatever the log level, since it is all that an operator has to go on.
    process.stderr.write(escapeCiCommands(`${definition.name}: ${messageOf(error)}\n`));
    process.exitCode = hasCode(error, 'invalid-input') ? 2 : 1;
  }
}

/** Keeps a server running until SIGTERM or SIGINT. A second signal ends the process without waiting. */
export async function serveUntilStopped(service: string, start: () => Promise<RunningServer>): Promise<void> {
  const { promise: stopRequested, resolve } = Promise.withResolvers<string>();
  const stopListening = (): void => {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  };
  const stop = (signal: string): void => {
    stopListening();
    resolve(signal);
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);

  await using running = new AsyncDisposableStack();
  running.defer(stopListening);
  running.use(logCrashes());
  running.adopt(await startTelemetry(service, 'server'), (telemetry) => telemetry.stop());
  const server = await start();
  log.info({ service, port: server.http?.port }, 'Ready');
  log.info({ service, signal: await stopRequested }, 'Stopping');
  await server.close();
  log.info({ service }, 'Stopped');
}
