import { changedLinesIn, draft, finds, isRefuting, recordSkip } from '@precedent/testing';
import { Workbench } from '../workbench.js';

const { HF_ENDPOINT, PRECEDENT_MODEL_CACHE, XDG_CACHE_HOME } = process.env;
const STEPS = Array.from(
  { length: 40 },
  (_, n) =>
    `  if (order.lines.length > ${n}) {\n    total += price(order.lines[${n}], rates.tier${n});\n  }\n`,
);
const LONG = `export function settle(order, rates) {\n  let total = 0;\n${STEPS.join('')}  return total;\n}\n`;
const FIRST = LONG.replace('total += price(order.lines[3]', 'total = price(order.lines[3]');
const SECOND = FIRST.replace('  let total', '  check(order);\n  let total').replace('> 30)', '>= 30)');
const BUGS = { 'total = price': 'The total is overwritten', '>= 30': 'A missing line is priced' };

const bench = new Workbench();
const summary = ({ findings }) => findings.map(({ line, title }) => `${line} ${title}`);

/** Finds the bugs that it is shown as added, and counts a token for every four characters of the request. */
const reader =
  (extra = {}) =>
  (call) => {
    const tokens = { input: Math.ceil(JSON.stringify(call.body).length / 4), output: 100 };
    if (isRefuting(call)) return { answer: { refuted: [] }, tokens };
    const drafts = changedLinesIn(call.prompt).flatMap((shown) =>
      Object.entries(BUGS).flatMap(([code, title]) =>
        shown.quote.includes(code) ? draft({ ...shown, title }) : [],
      ),
    );
    return { answer: { ...finds(...drafts).answer, ...extra }, tokens };
  };

async function review(code: string, depth: string, ...flags: string[]) {
  bench.repo.write({ 'src/settle.ts': code });
  return bench.review('--depth', depth, ...flags);
}

beforeEach(() => {
  bench.repo.git('checkout', '--', '.');
  bench.model.script = reader();
});

test.each(['fast', 'thorough'])(
  'at %s depth, a near match takes half the tokens, keeps the earlier finding and reports the new bug',
  async (depth) => {
    Object.assign(bench.env, {
      HF_ENDPOINT,
      PRECEDENT_MODEL_CACHE,
      XDG_CACHE_HOME,
      PRECEDENT_EMBEDDING_MODEL: undefined,
    });
    await review(FIRST, depth);
    const near = await review(SECOND, depth);
    if (
      near.usage.reuse.near === 0 &&
      (await bench.run(['doctor'])).stdout.includes('keyword search alone')
    ) {
      recordSkip('near matches', 'no embedding model', process.env);
      return;
    }

    expect(near.files).toMatchObject([{ status: 'reviewed', reuse: { units: 1, reused: 0, near: 1 } }]);
    expect(summary(near)).toEqual(['14 The total is overwritten', '94 A missing line is priced']);
    expect(bench.model.calls.at(-1).prompt).not.toContain('tier15');

    // The result is an entry of its own, and the next edit is again compared with the full reading.
    if (depth === 'fast') {
      expect(await review(SECOND, depth)).toMatchObject({
        findings: near.findings,
        usage: { modelCalls: 0 },
      });
      bench.model.script = reader({ resolved: ['E1'] });
      expect(summary(await review(SECOND.replace('check(', 'verify('), depth))).toEqual([
        '94 A missing line is priced',
      ]);

      // A model that quotes the line which the edit mended is asked again, in full.
      const stale = draft({ path: 'src/settle.ts', line: 13, quote: FIRST.split('\n')[12] });
      bench.model.script = (call) => (call.prompt.includes(stale.quote) ? finds(stale) : reader()(call));
      expect(await review(LONG.replace('> 30)', '>= 30)'), depth)).toMatchObject({
        status: 'complete',
        findings: [{ line: 93 }],
        usage: { reuse: { near: 0 } },
      });
      bench.model.script = reader();
    }

    const fresh = await review(SECOND, depth, '--no-cache');
    expect(summary(fresh)).toEqual(summary(near));
    expect(near.usage.inputTokens).toBeLessThanOrEqual(fresh.usage.inputTokens / 2);
  },
  300_000,
);

test('without an embedding model, an edited function is read afresh', async () => {
  await review(FIRST, 'fast');

  expect((await review(SECOND, 'fast')).usage.reuse).toEqual({ units: 1, reused: 0, near: 0 });
});
