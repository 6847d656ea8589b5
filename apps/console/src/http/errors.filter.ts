import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { STATUS_OF, type ApiErrorBody } from '@precedent/api';
import { PrecedentError } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import type { Response } from 'express';
import { AccessError } from './access-error.js';
import { Output } from './output.service.js';

@Catch()
export class ErrorsFilter implements ExceptionFilter {
  constructor(private readonly output: Output) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const error = describe(thrown);
    if (error.code === 'internal') log.error({ err: thrown, path: response.req.path }, 'A request failed');
    if (response.headersSent) {
      response.destroy();
      return;
    }
    if (error.code === 'unauthenticated') response.setHeader('www-authenticate', 'Bearer');
    if (thrown instanceof AccessError && thrown.retryAfterSeconds)
      response.setHeader('retry-after', thrown.retryAfterSeconds);
    this.output.json(response, STATUS_OF[error.code], { error });
  }
}

/** An error that nobody foresaw may hold anything, so its words go to the log alone. */
function describe(thrown: unknown): ApiErrorBody['error'] {
  if (thrown instanceof AccessError || (thrown instanceof PrecedentError && thrown.code !== 'internal'))
    return { code: thrown.code, message: thrown.message };
  if (thrown instanceof HttpException && thrown.getStatus() < 500) {
    return thrown.getStatus() === 404
      ? { code: 'not-found', message: 'There is nothing at this address.' }
      : { code: 'invalid-input', message: 'The address is malformed.' };
  }
  return { code: 'internal', message: 'The server failed. Its log says why.' };
}
