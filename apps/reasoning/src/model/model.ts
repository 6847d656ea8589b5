import { z } from 'zod';

export type JsonSchema = Record<string, unknown>;

export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly schema: JsonSchema;
}

export const ToolCall = z.object({
  type: z.literal('tool_use'),
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** Shaped as Claude's content blocks, since its signed thinking must go back to it untouched. */
export const Block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.looseObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.looseObject({ type: z.literal('redacted_thinking'), data: z.string() }),
  ToolCall,
]);
export type Block = z.infer<typeof Block>;

/** `input` leaves out the tokens read from or written to the prompt cache. */
export const Tokens = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
});
export type Tokens = z.infer<typeof Tokens>;

export const ModelReply = z.object({
  stop: z.enum(['finished', 'paused', 'cut-off', 'refused', 'malformed']),
  /** The server's name for why it refused. */
  refusalCategory: z.string().optional(),
  blocks: z.array(Block),
  /** Absent when the server does not count. */
  tokens: Tokens.optional(),
});
export type ModelReply = z.infer<typeof ModelReply>;

export interface ToolResult {
  readonly callId: string;
  readonly text: string;
  readonly failed: boolean;
}

export type Turn =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly blocks: readonly Block[] }
  | { readonly role: 'tools'; readonly results: readonly ToolResult[] };

export interface ModelRequest {
  readonly system: string;
  readonly turns: readonly Turn[];
  readonly tools: readonly ToolSpec[];
  /** False on the last round of a tool loop, when the model must answer. */
  readonly mayUseTools: boolean;
  readonly answerSchema: JsonSchema;
}

/** One attempt at one call. It rejects with a `ModelFailure`. */
export interface Model {
  complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply>;
}

export function textOf(blocks: readonly Block[]): string {
  return blocks.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

export function toolCallsOf(blocks: readonly Block[]): ToolCall[] {
  return blocks.filter((block) => block.type === 'tool_use');
}

/** Code runs to more tokens than prose, so this errs on the high side. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** As the server counted them, or else estimated. */
export function tokensUsed(request: ModelRequest, reply: Pick<ModelReply, 'blocks' | 'tokens'>): Tokens {
  if (reply.tokens) return reply.tokens;
  const [input, output] = [
    estimateTokens(JSON.stringify(request)),
    estimateTokens(JSON.stringify(reply.blocks)),
  ];
  return { input, output, cacheRead: 0, cacheWrite: 0 };
}

/** For an answer that broke off. It is billed as far as it got, but servers count its output only at the end. */
export function tokensSoFar(request: ModelRequest, received: string, counted?: Tokens): Tokens {
  const tokens = tokensUsed(request, { blocks: [], tokens: counted });
  return { ...tokens, output: Math.max(tokens.output, estimateTokens(received)) };
}

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    // Structured output rejects numeric bounds, which zod gives every integer.
    override: ({ jsonSchema }) => {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return rest;
}
