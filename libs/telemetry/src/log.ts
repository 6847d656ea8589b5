import { escapeCiCommandsInJson } from '@precedent/contracts';
import { destination, pino, stdTimeFunctions, type Logger } from 'pino';
import { describeError, describeSetupError } from './errors.js';
import { currentService } from './service-name.js';
import { currentTraceId } from './spans.js';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LEVELS)[number];

// A misspelt level is ignored here, so that Settings can report it.
const chosenLevel = LEVELS.find((level) => level === process.env.PRECEDENT_LOG_LEVEL?.trim());

/**
 * JSON lines on stderr, each with its service and trace. Log ids and counts, never code or prose.
 * An error goes in `err`, or in `setupErr` if it cannot have seen a change. ESLint keeps it out of the text.
 */
export const log: Logger = pino(
  {
    level: chosenLevel ?? 'info',
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ service: currentService(), traceId: currentTraceId() }),
    hooks: { streamWrite: escapeCiCommandsInJson },
    serializers: { err: describeError, error: describeError, setupErr: describeSetupError },
  },
  destination({ fd: 2, sync: true }),
);

/** Sets the level that applies unless PRECEDENT_LOG_LEVEL names one. */
export function defaultLogLevel(level: LogLevel): void {
  log.level = chosenLevel ?? level;
}

/** Node would print an uncaught error whole, with the headers and output that libraries hang on it. */
export function logCrashes(): Disposable {
  const crash = (error: unknown): void => {
    // Whatever the level, since it is all that an operator has to go on.
    log.level = 'error';
    log.error({ err: error }, 'The process crashed');
    process.exit(1);
  };
  process.on('uncaughtException', crash);
  return { [Symbol.dispose]: () => process.off('uncaughtException', crash) };
}
