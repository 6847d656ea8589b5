import { Settings } from '@precedent/config';
import { ScriptedModel } from '@precedent/testing';
import { AnthropicModel } from './anthropic.model.js';
import { httpFailure } from './failure.js';
import { LimitedModel } from './limited.model.js';
import { OpenAiModel } from './openai.model.js';

const turns = [{ role: 'user', text: 'total += price(item);\n'.repeat(2500) }];
const REQUEST = { system: 'Review.', turns, tools: [], mayUseTools: false, answerSchema: {} };

describe.each([
  ['anthropic', AnthropicModel],
  ['openai', OpenAiModel],
])('over the %s API', (provider, Api) => {
  let server, model;
  beforeEach(async () => {
    server = await ScriptedModel.start(() => ({ answer: {} }));
    const settings = new Settings(server.env(provider)).model;
    model = new LimitedModel(new Api(settings), settings);
  });
  afterEach(() => server.close());

  const counting = (tokens, request = REQUEST) => {
    server.script = () => ({ answer: {}, tokens: { output: 5, ...tokens } });
    return model.complete(request, 1000);
  };

  test('the answer to a cut prompt is rejected, and still paid for', async () => {
    await expect(counting({ input: 2050 })).rejects.toMatchObject({
      message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
      details: { excess: 'long-prompt', tokens: { input: 2050 } },
    });
  });

  test('cached tokens were read, and a made-up count says nothing', async () => {
    for (const tokens of [{ input: 2050, cacheRead: 12_000 }, { input: 1000 }])
      expect((await counting(tokens)).stop).toBe('finished');
  });

  test('a later round is held to the count of the one before', async () => {
    const call = { type: 'tool_use', id: 'a', name: 'read_file', input: {} };
    const results = [{ callId: 'a', text: 'let sum = 0;\n'.repeat(200), failed: false }];
    const more = [...turns, { role: 'assistant', blocks: [call] }, { role: 'tools', results }];
    await counting({ input: 14_111 });

    await expect(counting({ input: 14_120 }, { ...REQUEST, turns: more })).rejects.toThrow('cut the prompt');
  });

  test.each([
    ['max_tokens: 32000 > 8192, which is the maximum allowed', [32_000, 16_000, 8000, 8000]],
    [
      'The context length is 24000 tokens, with 32000 in the completion',
      [32_000, 16_000, 8000, 32_000, 16_000, 8000],
    ],
  ])('the limit on the answer is lowered after "%s"', async (message, asked) => {
    server.script = ({ body }) => (body.max_tokens > 8192 ? { status: 400, message } : { answer: {} });
    await model.complete(REQUEST, 32_000);
    await model.complete(REQUEST, 32_000);

    expect(server.calls.map(({ body }) => body.max_tokens)).toEqual(asked);
  });
});

test.each([
  [400, 'prompt is too long: 215000 tokens > 200000 maximum', 'long-prompt', false],
  [400, 'the request exceeds the available context size, try increasing it', 'long-prompt', false],
  [400, 'The input token count (1200000) exceeds the maximum number of tokens allowed', 'long-prompt', false],
  [413, '<html>nginx</html>', 'long-prompt', false],
  [429, 'Request too large for m on tokens per min (TPM): Limit 30000', 'long-prompt', true],
  [400, 'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]', undefined, true],
  [429, 'Rate limit reached for m on tokens per min (TPM)', undefined, undefined],
  [500, 'context deadline exceeded', undefined, undefined],
])('%i "%s"', (status, message, excess, blamesAnswerLimit) => {
  const { details } = httpFailure({ baseUrl: 'http://localhost' }, { status, message });
  expect([details.excess, details.blamesAnswerLimit]).toEqual([excess, blamesAnswerLimit]);
});
