import type { LoggerService } from '@nestjs/common';
import { messageOf } from '@precedent/contracts';
import { log } from '@precedent/telemetry';

const at =
  (level: 'debug' | 'warn' | 'error') =>
  (message: unknown): void => {
    log[level](messageOf(message));
  };

/** Nest's own logger writes to stdout, which belongs to a command's result. */
export const nestLogger: LoggerService = {
  log: at('debug'),
  warn: at('warn'),
  error: at('error'),
  fatal: at('error'),
};
