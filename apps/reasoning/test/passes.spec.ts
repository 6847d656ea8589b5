import { draft, finds, isRefuting, reviewer } from '@precedent/testing';
import { PASSES } from '../src/passes/passes.js';
import { BUGGY_CART, CART, Harness, ON_THE_BUG } from './harness.js';

const bench = new Harness();
const review = (fields = {}) => bench.review({ depth: 'fast', ...fields });
const titles = ({ findings }) => findings.map(({ title }) => title).sort();
const OFF_BY_ONE = draft({ ...ON_THE_BUG, title: 'Off by one' });

describe('a further pass', () => {
  const review = () => bench.review({ depth: 'thorough' });
  const NAMES = { job: 'Look for misleading names.', seeks: ['faults'] };
  const MISNAMED = draft({ path: 'src/cart.ts', line: 2, quote: 'let sum = 0;', title: 'Name the unit' });
  const isNames = ({ body }) => JSON.stringify(body.system).includes(NAMES.job);

  beforeEach(() => {
    bench.model.script = reviewer((call) => finds(isNames(call) ? MISNAMED : OFF_BY_ONE));
  });
  afterEach(() => PASSES.splice(PASSES.indexOf(NAMES), 1));

  test('adds its findings, repeats no other pass, and is cached itself', async () => {
    await review();
    bench.model.calls.splice(0);
    PASSES.push(NAMES);

    const both = await review();
    expect([titles(both), both.files[0].status]).toEqual([['Name the unit', 'Off by one'], 'reviewed']);
    expect(bench.model.calls.filter((call) => !isRefuting(call)).map(isNames)).toEqual([true]);
    expect(await review()).toMatchObject({
      findings: both.findings,
      files: [{ status: 'cached' }],
      usage: { modelCalls: 0 },
    });
  });

  test('that fails keeps the findings of the others, and the review says so', async () => {
    PASSES.push(NAMES);
    bench.model.script = reviewer((call) => (isNames(call) ? { stop: 'refusal' } : finds(OFF_BY_ONE)));

    expect(await review()).toMatchObject({ status: 'partial', findings: [{ title: 'Off by one' }] });
  });
});

describe('the cache', () => {
  beforeEach(() => {
    bench.model.script = () => finds(OFF_BY_ONE);
  });

  test('moves a finding with its code, and asks the model nothing', async () => {
    await review();
    bench.base['src/cart.ts'] = `\n\n${CART}`;
    bench.write({ 'src/cart.ts': `\n\n${BUGGY_CART}` });

    expect(await review()).toMatchObject({ findings: [{ line: 5 }], usage: { modelCalls: 0 } });
  });

  test("being down, a pull request's marker is used, and checked by the same rule", async () => {
    const change = {
      kind: 'pull',
      pull: { host: 'github', owner: 'acme', name: 'shop', number: 1 },
      head: 'a'.repeat(40),
    };
    const push = (tracking, remarks) => {
      bench.pull = { number: 1, url: 'pull/1', hasMovedOn: false, hasNewPush: true, tracking, remarks };
      return review({ change });
    };
    const remark = { text: 'The last item is a coupon.', url: 'pull/1#2' };
    bench.hasCache = false;
    const { tracking } = (await push({ units: [], findings: [] }, [remark])).pull;

    expect(await push(tracking, [remark])).toMatchObject({
      findings: [{ title: 'Off by one' }],
      notices: expect.arrayContaining([expect.stringContaining('cache was not used')]),
      usage: { modelCalls: 0 },
    });
    // The model's answer depended on the remark.
    expect((await push(tracking, [])).usage.reuse.reused).toBe(0);
  });

  test('keeps nothing of a partial review', async () => {
    bench.model.script = () => finds(OFF_BY_ONE, { title: 'Malformed' });
    expect((await review()).status).toBe('partial');

    expect((await review()).usage.reuse.reused).toBe(0);
  });
});
