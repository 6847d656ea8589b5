import { z } from 'zod';
import { brokenStream } from './failure.js';
import type { Block, ModelReply, Tokens } from './model.js';

const CallDelta = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
});

/** Compatible servers each leave out something different, so nearly everything is optional. */
const Chunk = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        /** Azure's, by category. */
        content_filter_results: z
          .record(z.string(), z.object({ filtered: z.boolean().optional() }))
          .optional()
          .catch(undefined),
        delta: z
          .object({
            content: z.string().nullish(),
            refusal: z.string().nullish(),
            tool_calls: z.array(CallDelta).nullish(),
          })
          .nullish(),
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number(),
      prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
      /** From proxies in front of Claude. */
      cache_read_input_tokens: z.number().nullish(),
      cache_creation_input_tokens: z.number().nullish(),
    })
    .nullish(),
});
type Chunk = z.infer<typeof Chunk>;

const STOPS: Partial<Record<string, ModelReply['stop']>> = {
  stop: 'finished',
  tool_calls: 'finished',
  length: 'cut-off',
  content_filter: 'refused',
};

/** Joins the chunks of a streamed chat completion. `onText` hears each piece that the model writes. */
export async function readCompletion(
  stream: AsyncIterable<unknown>,
  onText: (text: string) => void,
): Promise<ModelReply> {
  const chunks: Chunk[] = [];
  for await (const data of stream) {
    const chunk = Chunk.parse(data);
    chunks.push(chunk);
    for (const { delta } of chunk.choices ?? [])
      onText([delta?.content, ...(delta?.tool_calls ?? []).map((call) => call.function?.arguments)].join(''));
  }

  const choices = chunks.flatMap((chunk) => chunk.choices ?? []);
  const tokens = tokensOf(chunks.findLast((chunk) => chunk.usage)?.usage);
  const finish = choices.findLast((choice) => choice.finish_reason)?.finish_reason;
  if (!finish) throw brokenStream(tokens);

  const text = choices.map((choice) => choice.delta?.content ?? '').join('');
  const calls = joinCalls(choices.flatMap((choice) => choice.delta?.tool_calls ?? []));
  const refused = choices.some((choice) => choice.delta?.refusal);
  const filters = choices.flatMap((choice) => Object.entries(choice.content_filter_results ?? {}));
  const filtered = new Set(filters.flatMap(([category, result]) => (result.filtered ? category : [])));
  return {
    stop: refused ? 'refused' : (STOPS[finish] ?? 'malformed'),
    refusalCategory: finish === 'content_filter' ? [finish, ...filtered].join(', ') : undefined,
    blocks: [{ type: 'text', text }, ...calls],
    tokens,
  };
}

function joinCalls(deltas: readonly z.infer<typeof CallDelta>[]): Block[] {
  const calls: { index: unknown; id: string; name: string; json: string }[] = [];
  for (const { index, id, function: part } of deltas) {
    // Some servers give every call index 0, and tell them apart by id alone.
    let call = calls.findLast((known) => (id ? known.id === id : known.index === index));
    if (!call) calls.push((call = { index, id: id ?? `call_${calls.length}`, name: '', json: '' }));
    call.name ||= part?.name ?? '';
    call.json += part?.arguments ?? '';
  }
  return calls.map(({ id, name, json }) => ({ type: 'tool_use', id, name, input: parseArguments(json) }));
}

/** Broken arguments reach the tool as none, and its error tells the model what it needs. */
function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

function tokensOf(usage: Chunk['usage']): Tokens | undefined {
  if (!usage) return undefined;
  const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? usage.cache_read_input_tokens ?? 0;
  const cacheWrite = usage.cache_creation_input_tokens ?? 0;
  // OpenAI counts cached tokens among the prompt's. A proxy that counts them apart may have more of them than that.
  const less = (total: number, part: number): number => (part <= total ? total - part : total);
  const input = less(less(usage.prompt_tokens, cacheRead), cacheWrite);
  return { input, output: usage.completion_tokens, cacheRead, cacheWrite };
}
