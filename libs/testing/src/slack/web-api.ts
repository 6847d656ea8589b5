import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { METHODS, SlackError, type Arguments } from './methods.js';
import type { Json } from './shapes.js';
import type { Workspace } from './workspace.js';

export const FILES_PATH = '/files-pri/';
/** Stands for a file's download wherever a method is named. */
const DOWNLOAD = 'download';

export type Failure =
  | { readonly retryAfter: number }
  | { readonly error: string }
  /** With `afterActing`, the call takes effect and only its answer is lost. */
  | { readonly status: number; readonly afterActing?: boolean; readonly location?: string };

export interface Call {
  readonly method: string;
  readonly args: Arguments;
  readonly at: number;
}

/** Answers HTTP for the workspace: tokens, planned failures and downloads. */
export class WebApi {
  readonly botToken = `xoxb-${randomBytes(8).toString('hex')}`;
  readonly appToken = `xapp-${randomBytes(8).toString('hex')}`;
  readonly calls: Call[] = [];
  readonly failures: { method: string; failure: Failure }[] = [];

  constructor(
    private readonly slack: Workspace,
    private readonly socketUrl: () => string,
  ) {}

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? '', 'http://slack');
    const method = pathname.startsWith(FILES_PATH) ? DOWNLOAD : pathname.replace(/^\/api\//, '');
    const token = request.headers.authorization?.replace(/^Bearer /, '');
    const args = await argumentsOf(request);
    this.calls.push({ method, args, at: Date.now() });

    if (token === this.botToken) response.setHeader('x-oauth-scopes', [...this.slack.scopes].join());
    const planned = this.failures.findIndex((each) => each.method === method);
    const failure = planned < 0 ? undefined : this.failures.splice(planned, 1)[0]?.failure;
    if (!failure && method === DOWNLOAD) this.download(pathname, token, response);
    else if (!failure) sendJson(response, 200, this.call(method, args, token));
    else if ('error' in failure) sendJson(response, 200, { ok: false, error: failure.error });
    else if ('retryAfter' in failure) {
      response.setHeader('retry-after', failure.retryAfter);
      sendJson(response, 429, { ok: false, error: 'ratelimited' });
    } else {
      if (failure.afterActing) this.call(method, args, token);
      response.writeHead(failure.status, failure.location ? { location: failure.location } : {}).end();
    }
  }

  private call(method: string, args: Arguments, headerToken: string | undefined): Json {
    const opensSocket = method === 'apps.connections.open';
    const token = headerToken ?? (opensSocket ? undefined : args.token);
    const run = opensSocket ? (): Json => ({ url: this.socketUrl() }) : METHODS[method];
    try {
      if (!run) {
        this.slack.faults.push(`An unknown method: ${method}`);
        throw new SlackError('unknown_method');
      }
      if (!token) throw new SlackError('not_authed');
      if (![this.botToken, this.appToken].includes(token)) throw new SlackError('invalid_auth');
      if (opensSocket !== (token === this.appToken)) throw new SlackError('not_allowed_token_type');
      return { ok: true, ...run(this.slack, args) };
    } catch (error) {
      if (!(error instanceof SlackError)) throw error;
      return { ok: false, error: error.message, ...error.details };
    }
  }

  private download(path: string, token: string | undefined, response: ServerResponse): void {
    const file = this.slack.files.get(/-(F\w+)\//.exec(path)?.[1] ?? '');
    if (token !== this.botToken || !this.slack.scopes.has('files:read')) {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
      response.end(
        '<!DOCTYPE html><html lang="en-US"><head><title>Slack</title></head><body>Sign in</body></html>',
      );
    } else if (file)
      response.writeHead(200, { 'content-type': file.mimetype ?? 'text/plain' }).end(file.content);
    else response.writeHead(404).end();
  }
}

async function argumentsOf(request: IncomingMessage): Promise<Arguments> {
  const body = await text(request);
  if (!request.headers['content-type']?.startsWith('application/json'))
    return Object.fromEntries(new URLSearchParams(body || request.url?.split('?')[1]));
  const fields = Object.entries(z.record(z.string(), z.unknown()).parse(JSON.parse(body)));
  return Object.fromEntries(
    fields.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
}

function sendJson(response: ServerResponse, status: number, body: Json): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(JSON.stringify(body));
}
