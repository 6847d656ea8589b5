import type { ModelSettings } from '@precedent/config';
import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import { brokenStream, connectionFailure, httpFailure, ModelFailure, sizeFailure } from './failure.js';
import {
  textOf,
  tokensSoFar,
  toolCallsOf,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Tokens,
  type Turn,
} from './model.js';
import { readCompletion } from './openai-stream.js';

/** Any server that speaks OpenAI's chat completions: Groq, vLLM, Ollama, llama.cpp. */
export class OpenAiModel implements Model {
  private readonly client: OpenAI;
  private takesSchema = true;

  constructor(private readonly settings: ModelSettings) {
    this.client = new OpenAI({
      // The SDK insists on a key, which local servers do not have.
      apiKey: settings.apiKey ?? 'none',
      baseURL: settings.baseUrl,
      maxRetries: 0,
      timeout: settings.timeoutMs,
      logLevel: 'off',
    });
  }

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    const parameters = this.parameters(request, maxTokens);
    const signal = AbortSignal.any([AbortSignal.timeout(this.settings.timeoutMs), cancel ?? []].flat());
    const received: string[] = [];
    try {
      const stream = await this.client.chat.completions.create(parameters, { signal });
      return await readCompletion(stream, (text) => received.push(text));
    } catch (error) {
      if (!parameters.response_format || !refusesSchema(error)) {
        const counted = error instanceof ModelFailure ? error.details.tokens : undefined;
        const spent = received.length > 0 ? tokensSoFar(request, received.join(''), counted) : counted;
        throw this.explain(error, signal.aborted, spent);
      }
      // The prompt describes the answer too, and the answer is checked either way.
      this.takesSchema = false;
      return this.complete(request, maxTokens, cancel);
    }
  }

  private parameters(request: ModelRequest, maxTokens: number): OpenAI.ChatCompletionCreateParamsStreaming {
    const tools = request.tools.map(({ name, description, schema }): OpenAI.ChatCompletionTool => {
      return { type: 'function', function: { name, description, parameters: schema } };
    });
    const format = { name: 'answer', schema: request.answerSchema, strict: true };
    // OpenAI has renamed this parameter; some compatible servers silently ignore the new name.
    const isOpenAi = /(^|\.)openai\.(azure\.)?com$/.test(new URL(this.settings.baseUrl).hostname);
    return {
      model: this.settings.id,
      stream: true,
      stream_options: { include_usage: true },
      messages: [{ role: 'system', content: request.system }, ...request.turns.flatMap(toMessages)],
      reasoning_effort: this.settings.effort,
      // eslint-disable-next-line @typescript-eslint/no-deprecated
      ...(isOpenAi ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens }),
      // Servers that enforce a schema by grammar cannot call a tool at the same time.
      ...(request.mayUseTools
        ? { tools }
        : this.takesSchema && { response_format: { type: 'json_schema', json_schema: format } }),
    };
  }

  private explain(error: unknown, timedOut: boolean, tokens: Tokens | undefined): ModelFailure {
    if (timedOut || error instanceof APIConnectionError) {
      return connectionFailure(this.settings, timedOut || error instanceof APIConnectionTimeoutError, tokens);
    }
    if (!isHttpError(error)) {
      // Some local servers answer 200 first, and then say in the stream that the prompt does not fit.
      const said = error instanceof APIError ? error.message : '';
      return sizeFailure(this.settings, { message: said, code: undefined }) ?? brokenStream(tokens);
    }
    return httpFailure(this.settings, {
      status: error.status,
      message: error.message.replace(/^\d+ /, ''),
      code: error.code ?? undefined,
      retryAfter: error.headers.get('retry-after') ?? undefined,
    });
  }
}

function isHttpError(error: unknown): error is APIError<number, Headers> {
  return error instanceof APIError && typeof error.status === 'number';
}

function refusesSchema(error: unknown): boolean {
  return isHttpError(error) && error.status === 400 && /response.format|json.schema/i.test(error.message);
}

function toMessages(turn: Turn): OpenAI.ChatCompletionMessageParam[] {
  switch (turn.role) {
    case 'user':
      return [{ role: 'user', content: turn.text }];
    case 'assistant': {
      const calls = toolCallsOf(turn.blocks).map(
        ({ id, name, input }): OpenAI.ChatCompletionMessageToolCall => {
          return { id, type: 'function', function: { name, arguments: JSON.stringify(input) } };
        },
      );
      return [
        { role: 'assistant', content: textOf(turn.blocks), ...(calls.length > 0 && { tool_calls: calls }) },
      ];
    }
    case 'tools':
      return turn.results.map(({ callId, text }) => ({ role: 'tool', tool_call_id: callId, content: text }));
  }
}
