import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listenOnLoopback, LOOPBACK } from '../servers/loopback.js';
import { chatApi } from './chat-api.js';
import { messagesApi } from './messages-api.js';
import {
  tokensOf,
  type Api,
  type HttpError,
  type ModelCall,
  type Script,
  type Speech,
  type Tokens,
} from './script.js';

const KEY = 'key-for-tests';
const APIS: Partial<Record<string, Api>> = { '/v1/messages': messagesApi, '/v1/chat/completions': chatApi };

/** A model on loopback that says what its script says, by the Messages API or OpenAI's, and is strict about both. */
export class ScriptedModel {
  readonly calls: ModelCall[] = [];
  private url = '';
  private readonly server = createServer((request, response) => void this.serve(request, response));

  private constructor(public script: Script) {}

  static async start(script: Script): Promise<ScriptedModel> {
    const model = new ScriptedModel(script);
    model.url = `http://${LOOPBACK}:${await listenOnLoopback(model.server)}`;
    return model;
  }

  /** The settings that point Precedent here. */
  env(provider: 'anthropic' | 'openai' = 'anthropic'): Record<string, string> {
    return provider === 'anthropic'
      ? { ANTHROPIC_BASE_URL: this.url, ANTHROPIC_API_KEY: KEY }
      : { OPENAI_BASE_URL: `${this.url}/v1`, OPENAI_API_KEY: KEY, PRECEDENT_MODEL: 'scripted' };
  }

  async close(): Promise<void> {
    this.server.closeAllConnections();
    await this.server[Symbol.asyncDispose]();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const api = APIS[request.url ?? ''];
    const reply = api ? await this.replyTo(api, request) : { status: 404, message: 'Not found' };
    if ('status' in reply) {
      response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
      response.end(JSON.stringify((api ?? messagesApi).errorBody(reply)));
      return;
    }
    const events = api?.stream(reply, reply.tokens) ?? [];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const sent = (reply.breaks ? events.slice(0, -2) : events).join('');
    if (reply.breaks === 'socket') response.write(sent, () => response.destroy());
    else response.end(reply.breaks === 'error' ? sent + (api?.errorEvent ?? '') : sent);
  }

  private async replyTo(
    api: Api,
    request: IncomingMessage,
  ): Promise<HttpError | (Speech & { tokens: Tokens })> {
    const given = String(request.headers['x-api-key'] ?? request.headers.authorization).replace(
      'Bearer ',
      '',
    );
    if (given !== KEY) return { status: 401, message: `Incorrect key: ${given}` };
    try {
      const call = api.read(await json(request));
      this.calls.push(call);
      const reply = await this.script(call);
      return 'status' in reply ? reply : { ...reply, tokens: reply.tokens ?? tokensOf(call) };
    } catch (error) {
      return { status: 400, message: String(error) };
    }
  }
}
