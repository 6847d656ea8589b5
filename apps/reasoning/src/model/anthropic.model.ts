import Anthropic, { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import type { ModelSettings } from '@precedent/config';
import { brokenStream, connectionFailure, httpFailure, type ModelFailure } from './failure.js';
import {
  Block,
  tokensSoFar,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Tokens,
  type Turn,
} from './model.js';

const STOPS: Partial<Record<string, ModelReply['stop']>> = {
  end_turn: 'finished',
  stop_sequence: 'finished',
  tool_use: 'finished',
  pause_turn: 'paused',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  refusal: 'refused',
};

export class AnthropicModel implements Model {
  private readonly client: Anthropic;

  constructor(private readonly settings: ModelSettings) {
    this.client = new Anthropic({
      apiKey: settings.apiKey,
      baseURL: settings.baseUrl,
      timeout: settings.timeoutMs,
      streamIdleTimeout: settings.timeoutMs,
      // The session retries: the SDK would not retry a broken stream, and would obey any Retry-After.
      maxRetries: 0,
      // Pinned, so that no environment variable can put code into a log or a trace.
      logLevel: 'off',
      openTelemetry: { traces: { contentMode: 'metadata_only' } },
    });
  }

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    // The SDK's own timeouts end at the headers and start again at every ping, so neither bounds an answer.
    const signal = AbortSignal.any([AbortSignal.timeout(this.settings.timeoutMs), cancel ?? []].flat());
    let tokens: Tokens | undefined;
    let received: unknown;
    const spent = (): Tokens | undefined => tokens && tokensSoFar(request, JSON.stringify(received), tokens);
    let message: Anthropic.Message;
    try {
      message = await this.client.messages
        .stream(this.parameters(request, maxTokens), { signal })
        .on('streamEvent', (_, snapshot) => {
          tokens = tokensOf(snapshot.usage);
          received = snapshot.content;
        })
        .finalMessage();
    } catch (error) {
      throw signal.aborted ? connectionFailure(this.settings, true, spent()) : this.explain(error, spent());
    }
    if (!message.stop_reason) throw brokenStream(spent());
    return {
      stop: STOPS[message.stop_reason] ?? 'malformed',
      refusalCategory: message.stop_details?.category ?? undefined,
      blocks: message.content.flatMap((block) => Block.safeParse(block).data ?? []),
      tokens,
    };
  }

  private parameters(request: ModelRequest, maxTokens: number): Anthropic.MessageStreamParams {
    const cached = { cache_control: { type: 'ephemeral' } } as const;
    const tools = request.tools.map(({ name, description, schema }): Anthropic.Tool => ({
      name,
      description,
      input_schema: { ...schema, type: 'object' },
    }));
    return {
      model: this.settings.id,
      max_tokens: maxTokens,
      system: [{ type: 'text', text: request.system, ...cached }],
      messages: request.turns.map(toMessage),
      output_config: {
        format: { type: 'json_schema', schema: request.answerSchema },
        effort: this.settings.effort,
      },
      // Caching the conversation costs extra, and pays only where a later round can read it back.
      ...(tools.length > 0 && {
        tools,
        tool_choice: { type: request.mayUseTools ? 'auto' : 'none' },
        ...cached,
      }),
    };
  }

  private explain(error: unknown, tokens: Tokens | undefined): ModelFailure {
    if (error instanceof APIConnectionError && !tokens) {
      return connectionFailure(this.settings, error instanceof APIConnectionTimeoutError);
    }
    if (!isHttpError(error)) return brokenStream(tokens);
    return httpFailure(this.settings, {
      status: error.status,
      message: error.apiMessage ?? error.message,
      code: error.errorCode ?? undefined,
      retryAfter: error.headers.get('retry-after') ?? undefined,
    });
  }
}

function isHttpError(error: unknown): error is APIError<number, Headers> {
  return error instanceof APIError && typeof error.status === 'number' && error.status >= 300;
}

function toMessage(turn: Turn): Anthropic.MessageParam {
  switch (turn.role) {
    case 'user':
      return { role: 'user', content: turn.text };
    case 'assistant':
      // The API may send an empty text block, yet refuses to take one back.
      return { role: 'assistant', content: turn.blocks.filter((b) => b.type !== 'text' || b.text.trim()) };
    case 'tools':
      return {
        role: 'user',
        content: turn.results.map(({ callId, text, failed }) => ({
          type: 'tool_result',
          tool_use_id: callId,
          content: text,
          is_error: failed,
        })),
      };
  }
}

/** Servers other than Anthropic's leave counters out. */
function tokensOf(usage: Partial<Anthropic.Usage> | undefined): Tokens | undefined {
  return (
    usage && {
      input: usage.input_tokens ?? 0,
      output: usage.output_tokens ?? 0,
      cacheRead: usage.cache_read_input_tokens ?? 0,
      cacheWrite: usage.cache_creation_input_tokens ?? 0,
    }
  );
}
