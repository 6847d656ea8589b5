import { destination, pino, stdTimeFunctions, type Logger } from 'pino';
import { currentService } from './service-name.js';
import { currentTraceId } from './spans.js';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LEVELS)[number];

// A misspelt level is ignored here, so that Settings can report it.
const chosenLevel = LEVELS.find((level) => level === process.env.PRECEDENT_LOG_LEVEL?.trim());

/** JSON lines on stderr, each with its service and trace. Log ids and counts, never code or prose. */
export const log: Logger = pino(
  {
    level: chosenLevel ?? 'info',
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ service: currentService(), traceId: currentTraceId() }),
    serializers: { err: describeError, error: describeError },
  },
  destination({ fd: 2, sync: true }),
);

/** Sets the level that applies unless PRECEDENT_LOG_LEVEL names one. */
export function defaultLogLevel(level: LogLevel): void {
  log.level = chosenLevel ?? level;
}

/** Leaves out an error's other fields, where libraries keep request headers and a command's output. */
function describeError(error: unknown): unknown {
  if (typeof error !== 'object' || error === null) return error;
  return Object.fromEntries(
    ['name', 'code', 'message', 'stack'].map((field): [string, unknown] => [
      field,
      Reflect.get(error, field),
    ]),
  );
}
