import { z } from 'zod';
import { piecesOf, type Api } from './script.js';

const Request = z.object({
  model: z.string(),
  stream: z.literal(true),
  messages: z.array(
    z.object({
      role: z.enum(['system', 'user', 'assistant', 'tool']),
      content: z.string(),
      tool_calls: z
        .array(z.object({ id: z.string(), function: z.object({ arguments: z.string() }) }))
        .optional(),
      tool_call_id: z.string().optional(),
    }),
  ),
  tools: z.array(z.unknown()).min(1).optional(),
  response_format: z.unknown().optional(),
});

const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;
const delta = (fields: object): string =>
  event({ choices: [{ index: 0, delta: fields, finish_reason: null }] });

let toolIds = 0;

export const chatApi: Api = {
  read(body) {
    const { messages, tools, response_format: format } = Request.parse(body);
    if (tools && format) throw new Error('A grammar cannot be combined with tools.');
    const asked = messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id);
    if (asked.join() !== messages.flatMap((message) => message.tool_call_id ?? []).join()) {
      throw new Error('Each tool call needs its result.');
    }
    const said = (role: string): string[] => messages.filter((m) => m.role === role).map((m) => m.content);
    const [system = '', prompt = ''] = [said('system')[0], said('user')[0]];
    return { system, prompt, toolResults: said('tool'), mayUseTools: tools !== undefined, body };
  },

  stream({ answer, tools, stop }, { input, output, cacheRead = 0 }) {
    const usage = {
      prompt_tokens: input + cacheRead,
      completion_tokens: output,
      prompt_tokens_details: { cached_tokens: cacheRead },
    };
    return [
      delta({ role: 'assistant' }),
      ...piecesOf(answer).map((content) => delta({ content })),
      ...(tools ?? []).flatMap(({ name, input: json }, index) => [
        delta({ tool_calls: [{ index, id: `call_${++toolIds}`, type: 'function', function: { name } }] }),
        ...piecesOf(json).map((piece) => delta({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
      event({ choices: [{ index: 0, delta: {}, finish_reason: stop ?? (tools ? 'tool_calls' : 'stop') }] }),
      event({ choices: [], usage }) + 'data: [DONE]\n\n',
    ];
  },

  errorBody: ({ message = 'Something went wrong', code }) => ({ error: { message, code } }),

  errorEvent: event({ error: { message: 'Overloaded' } }),
};
