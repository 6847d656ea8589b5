import { Settings } from '@precedent/config';
import { hasCode, messageOf, PrecedentError } from '@precedent/contracts';
import { log, startTelemetry } from '@precedent/telemetry';
import { closePorts, openPorts } from './ports.js';
import { startService, type ServiceDefinition } from './start-service.js';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** The whole of a service's `main.ts`: serves on NATS until it is told to stop. It sets the exit status. */
export async function runService(definition: ServiceDefinition): Promise<void> {
  const stopRequested = nextStopSignal();
  const telemetry = await startTelemetry(definition.name);
  try {
    await serveUntil(stopRequested, definition, new Settings(process.env));
  } catch (error) {
    if (!(error instanceof PrecedentError)) log.error({ err: error }, 'The service failed');
    // Written whatever the log level, since it is all that an operator has to go on.
    process.stderr.write(`${definition.name}: ${messageOf(error)}\n`);
    process.exitCode = hasCode(error, 'invalid-input') ? 2 : 1;
  } finally {
    await telemetry.stop();
  }
}

async function serveUntil(
  stopRequested: Promise<string>,
  definition: ServiceDefinition,
  settings: Settings,
): Promise<void> {
  if (!settings.natsUrl) {
    throw new PrecedentError(
      'invalid-input',
      'A service in its own process reaches the others through NATS. Set NATS_URL, such as nats://localhost:4222.',
    );
  }
  const ports = await openPorts(settings);
  try {
    const service = await startService(definition, ports);
    log.info({ service: definition.name }, 'Ready');
    log.info({ service: definition.name, signal: await stopRequested }, 'Stopping');
    await service.close();
  } finally {
    await closePorts(ports);
  }
  log.info({ service: definition.name }, 'Stopped');
}

/** Listens for one signal only, so that a second one ends the process without waiting for its handlers. */
function nextStopSignal(): Promise<string> {
  return new Promise((resolve) => {
    const stop = (signal: string): void => {
      for (const name of STOP_SIGNALS) process.off(name, stop);
      resolve(signal);
    };
    for (const name of STOP_SIGNALS) process.on(name, stop);
  });
}
