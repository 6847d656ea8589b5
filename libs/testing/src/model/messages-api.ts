import { z } from 'zod';
import { piecesOf, type Api, type Speech } from './script.js';

const SIGNATURE = 'signed-by-the-model';
const Cached = z.strictObject({ type: z.literal('ephemeral') }).optional();
const Text = z.strictObject({ type: z.literal('text'), text: z.string().regex(/\S/), cache_control: Cached });

const Block = z.discriminatedUnion('type', [
  Text,
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.literal(SIGNATURE) }),
  z.strictObject({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.looseObject({}) }),
  z.strictObject({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: z.string(),
    is_error: z.boolean().optional(),
  }),
]);

const Content = z.preprocess(
  (text) => (typeof text === 'string' ? [{ type: 'text', text }] : text),
  z.array(Block).min(1),
);

/** Strict, as the real API is: no temperature, no forced tool, no unknown field. */
const Request = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  max_tokens: z.int().positive(),
  system: z.tuple([Text]),
  messages: z.array(z.strictObject({ role: z.enum(['user', 'assistant']), content: Content })).min(1),
  output_config: z.strictObject({
    format: z.strictObject({ type: z.literal('json_schema'), schema: z.unknown().refine(isSupportedSchema) }),
    effort: z.enum(['low', 'medium', 'high']).optional(),
  }),
  tools: z
    .array(z.strictObject({ name: z.string(), description: z.string(), input_schema: z.unknown() }))
    .optional(),
  tool_choice: z.strictObject({ type: z.enum(['auto', 'none']) }).optional(),
  cache_control: Cached,
});

function isSupportedSchema(schema: unknown): boolean {
  const text = JSON.stringify(schema);
  const objects = text.split('"type":"object"').length;
  const closed = text.split('"additionalProperties":false').length;
  return objects === closed && !/"(minimum|maximum|minLength|maxLength|maxItems|\$ref)"/.test(text);
}

const event = (type: string, data: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;

let toolIds = 0;

function blocksOf({ thinking, answer, tools = [] }: Speech): { start: object; deltas: object[] }[] {
  const thought = {
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature: SIGNATURE },
    ],
  };
  const text = {
    start: { type: 'text', text: '' },
    deltas: piecesOf(answer).map((piece) => ({ type: 'text_delta', text: piece })),
  };
  const uses = tools.map(({ name, input }) => ({
    start: { type: 'tool_use', id: `toolu_${++toolIds}`, name, input: {} },
    deltas: piecesOf(input).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
  }));
  return [...(thinking ? [thought] : []), ...(answer === undefined ? [] : [text]), ...uses];
}

export const messagesApi: Api = {
  read(body) {
    const request = Request.parse(body);
    if (request.messages.at(-1)?.role !== 'user') throw new Error('This model does not support prefill.');
    const blocks = request.messages.flatMap((message) => message.content);
    const uses = blocks.filter((block) => block.type === 'tool_use');
    const results = blocks.filter((block) => block.type === 'tool_result');
    if (uses.map(({ id }) => id).join() !== results.map((result) => result.tool_use_id).join()) {
      throw new Error('Each tool_use needs its tool_result.');
    }
    return {
      system: request.system[0].text,
      prompt: blocks.find((block) => block.type === 'text')?.text ?? '',
      toolResults: results.map((result) => result.content),
      mayUseTools: request.tools !== undefined && request.tool_choice?.type !== 'none',
      body,
    };
  },

  stream(speech, { input, output, cacheRead = 0 }) {
    const usage = { input_tokens: input, output_tokens: 1, cache_read_input_tokens: cacheRead };
    const message = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      content: [],
      stop_reason: null,
      usage,
    };
    const stop = speech.stop ?? (speech.tools ? 'tool_use' : 'end_turn');
    const details = speech.refusalCategory && { type: 'refusal', category: speech.refusalCategory };
    return [
      event('message_start', { message }),
      event('ping'),
      ...blocksOf(speech).flatMap(({ start, deltas }, index) => [
        event('content_block_start', { index, content_block: start }),
        ...deltas.map((delta) => event('content_block_delta', { index, delta })),
        event('content_block_stop', { index }),
      ]),
      event('message_delta', {
        delta: { stop_reason: stop, stop_details: details },
        usage: { output_tokens: output },
      }),
      event('message_stop'),
    ];
  },

  errorBody: ({ message = 'Something went wrong', code }) => ({
    type: 'error',
    error: { type: 'api_error', message, details: code && { error_code: code } },
  }),

  errorEvent: event('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
};
