import type { LoggerService } from '@nestjs/common';
import { log } from '@precedent/telemetry';

const at =
  (level: 'debug' | 'warn' | 'error') =>
  (message: unknown): void => {
    if (typeof message === 'string') log[level](message);
    else log[level]({ err: message }, 'Nest caught an error');
  };

/** Nest's own logger writes to stdout, which belongs to a command's result. */
export const nestLogger: LoggerService = {
  log: at('debug'),
  warn: at('warn'),
  error: at('error'),
  fatal: at('error'),
};
