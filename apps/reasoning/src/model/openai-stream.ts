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
  return {
    stop: refused ? 'refused' : (STOPS[finish] ?? 'malformed'),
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
  const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? 0;
  return {
    input: usage.prompt_tokens - cacheRead,
    output: usage.completion_tokens,
    cacheRead,
    cacheWrite: 0,
  };
}
