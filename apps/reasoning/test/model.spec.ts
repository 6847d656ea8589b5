import { draft, finds, inTurn, listenOnLoopback, reviewer } from '@precedent/testing';
import { createServer } from 'node:http';
import { ON_THE_BUG, Harness } from './harness.js';

const bench = new Harness();
const FOUND = finds(draft(ON_THE_BUG));
const AT_ONCE = { 'retry-after': '0' };
const read = (path) => ({ name: 'read_file', input: { path } });

describe.each([
  [
    'anthropic',
    { cutOff: 'max_tokens', refusal: 'refusal', category: 'cyber', spent: 'enforced_spend_limit_reached' },
  ],
  [
    'openai',
    { cutOff: 'length', refusal: 'content_filter', category: 'content_filter', spent: 'insufficient_quota' },
  ],
])('over the %s API', (provider, words) => {
  beforeEach(() => {
    Object.assign(bench.env, { ANTHROPIC_API_KEY: undefined, ...bench.model.env(provider) });
  });

  test('fast is one call with no tools', async () => {
    bench.model.script = () => FOUND;
    const review = await bench.review({ depth: 'fast' });

    expect(review).toMatchObject({ status: 'complete', findings: [{ line: 3 }] });
    expect(bench.model.calls).toMatchObject([{ mayUseTools: false }]);
  });

  test('a tool loop is bounded, and its last round must answer', async () => {
    bench.model.script = reviewer((call) => (call.mayUseTools ? { tools: [read('src/cart.ts')] } : FOUND));

    expect((await bench.review()).findings).toHaveLength(1);
    // Each round sends the whole conversation again, so a loop must end within a few.
    expect(bench.model.calls.length).toBeLessThan(12);
  });

  test('a model that never stops calling tools fails the review', async () => {
    bench.model.script = () => ({ tools: [read('src/cart.ts')] });

    expect(await bench.review()).toMatchObject({
      status: 'failed',
      problems: [expect.stringContaining('kept calling')],
    });
  });

  test.each([
    ['a 429', { status: 429, headers: AT_ONCE }],
    ['a 529', { status: 529, headers: AT_ONCE }],
    ['a cut socket', { ...FOUND, breaks: 'socket' }],
    ['a stream that just ends', { ...FOUND, breaks: 'silence' }],
    ['an error in the stream', { ...FOUND, breaks: 'error' }],
  ])('%s is retried', async (_, failure) => {
    bench.model.script = inTurn(failure, FOUND);

    expect(await bench.review({ depth: 'fast' })).toMatchObject({
      status: 'complete',
      findings: [{ line: 3 }],
    });
    expect(bench.model.calls).toHaveLength(2);
  });

  test.each([
    ['a refusal', { stop: words.refusal, refusalCategory: 'cyber' }, 1, words.category],
    [
      'a cut-off answer',
      { answer: { findings: [] }, stop: words.cutOff },
      1,
      'PRECEDENT_MAX_OUTPUT_TOKENS from 32,000',
    ],
    ['prose', { answer: 'Looks good to me!' }, 1, 'not in the requested form'],
    ['another object', { answer: { approved: true } }, 1, 'not in the requested form'],
    ['a lasting 529', { status: 529, headers: AT_ONCE }, 4, 'answered 529'],
    ['a wait of hours', { status: 429, headers: { 'retry-after': '7200' } }, 1, 'answered 429'],
    ['a spent account', { status: 429, code: words.spent }, 1, 'spending limit'],
    ['an unknown model', { status: 404 }, 1, 'PRECEDENT_MODEL'],
  ])('%s is a failed review, never "no findings"', async (_, reply, calls, cause) => {
    bench.model.script = () => reply;
    const review = await bench.review({ depth: 'fast' });

    expect(review).toMatchObject({ status: 'failed', verdict: expect.stringContaining('failed') });
    expect(review.files).toMatchObject([
      { path: 'src/cart.ts', status: 'failed', reason: expect.stringContaining(cause) },
    ]);
    expect(bench.model.calls).toHaveLength(calls);
  });

  test('a stream that is only kept alive ends at the timeout', async () => {
    const ping = provider === 'anthropic' ? 'event: ping\ndata: {"type":"ping"}\n\n' : ': ping\n\n';
    await using server = createServer((_, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      const timer = setInterval(() => response.write(ping), 20);
      response.on('close', () => clearInterval(timer));
    });
    Object.assign(bench.env, {
      [`${provider.toUpperCase()}_BASE_URL`]: `http://127.0.0.1:${await listenOnLoopback(server)}`,
      PRECEDENT_MODEL_TIMEOUT_SECONDS: '1',
      PRECEDENT_MODEL_RETRIES: '0',
    });

    expect(await bench.review()).toMatchObject({
      status: 'failed',
      problems: [expect.stringContaining('did not answer within 1 s')],
    });
  });

  test('an answer in prose gets one more try, with the schema enforced', async () => {
    bench.model.script = reviewer(inTurn({ answer: 'The loop is off by one.' }, FOUND));

    expect((await bench.review()).findings).toHaveLength(1);
    expect(bench.model.calls[1].mayUseTools).toBe(false);
  });

  test('usage is summed and priced', async () => {
    bench.env.PRECEDENT_MODEL = 'priced';
    bench.env.PRECEDENT_MODEL_PRICES = '{"priced": {"input": 2, "output": 10, "cacheRead": 0.2}}';
    bench.model.script = () => ({ ...FOUND, tokens: { input: 1000, output: 500, cacheRead: 5000 } });

    expect(await bench.review({ depth: 'fast' })).toMatchObject({
      model: 'priced',
      usage: { modelCalls: 1, inputTokens: 6000, outputTokens: 500, cacheReadTokens: 5000, costUsd: 0.008 },
    });
  });
});

test('the instructions are cached, and so is a conversation that may go on', async () => {
  await bench.review({ depth: 'fast' });
  await bench.review({ depth: 'thorough' });
  const [fast, thorough] = bench.model.calls.map((call) => call.body);

  expect([fast.system[0].cache_control, fast.cache_control]).toEqual([{ type: 'ephemeral' }, undefined]);
  expect(thorough.cache_control).toEqual({ type: 'ephemeral' });
});

test('a paused turn is continued', async () => {
  bench.model.script = reviewer(inTurn({ answer: 'Still reading.', stop: 'pause_turn' }, FOUND));
  expect((await bench.review()).findings).toHaveLength(1);
});

test('a compatible server with no structured output is asked without it', async () => {
  Object.assign(bench.env, bench.model.env('openai'));
  const fenced = `Here it is {as asked}:\n\`\`\`json\n${JSON.stringify(FOUND.answer)}\n\`\`\``;
  bench.model.script = ({ body }) =>
    body.response_format ? { status: 400, message: 'response_format is not supported' } : { answer: fenced };

  expect((await bench.review({ depth: 'fast' })).findings).toHaveLength(1);
});

test('a server that is not there fails the review', async () => {
  const { model } = bench;
  bench.model = { close: async () => {} };
  await model.close();
  bench.env.PRECEDENT_MODEL_RETRIES = '0';

  expect(await bench.review()).toMatchObject({
    status: 'failed',
    problems: [expect.stringContaining('Could not reach')],
  });
});

test('a refuted finding is left out, and the review says so', async () => {
  const other = draft({ path: 'src/cart.ts', line: 2, quote: 'let sum = 0;', title: 'Sum may overflow' });
  bench.model.script = inTurn(finds(draft(ON_THE_BUG), other), {
    answer: { refuted: [{ finding: 'F2', reason: 'Cents stay far below 2^53.' }] },
  });

  expect(await bench.review()).toMatchObject({
    findings: [{ line: 3 }],
    notices: [expect.stringContaining('1 did not survive a second look')],
  });
});

test('a second look that fails keeps the findings and makes the review partial', async () => {
  bench.model.script = inTurn(FOUND, { stop: 'refusal' });

  expect(await bench.review()).toMatchObject({ status: 'partial', findings: [{ line: 3 }] });
});
