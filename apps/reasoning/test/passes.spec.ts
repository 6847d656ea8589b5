import { draft, finds, isRefuting, reviewer } from '@precedent/testing';
import { PASSES } from '../src/passes/passes.js';
import { BUGGY_CART, CART, Harness, ON_THE_BUG } from './harness.js';

const bench = new Harness();
const review = (fields = {}) => bench.review({ depth: 'fast', ...fields });
const titles = ({ findings }) => findings.map(({ title }) => title).sort();
const OFF_BY_ONE = draft({ ...ON_THE_BUG, title: 'Off by one' });
const PULL = {
  kind: 'pull',
  pull: { host: 'github', owner: 'acme', name: 'shop', number: 1 },
  head: 'a'.repeat(40),
};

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

describe('conventions', () => {
  const RULE = 'A change to a total comes with a test.';
  const convention = (fields = {}) =>
    draft({
      ...{ ...ON_THE_BUG, category: 'maintainability', severity: 'minor', convention: true, letPass: 20 },
      ...{ title: 'Test the new bound', fix: 'Add a case with one item.', citations: ['M1'], ...fields },
    });
  const RENAME = convention({
    line: 2,
    quote: 'let sum = 0;',
    title: 'Nit: name the unit',
    fix: 'Call it cents.',
  });
  const isWeighing = ({ system }) => system.includes('"ranking"');
  const hasRules = ({ system }) => system.includes(RULE);
  const answer = (conventions, weighed = {}, faults = [OFF_BY_ONE]) => {
    bench.model.script = (call) => {
      if (isWeighing(call)) return { answer: { refuted: [], ranking: [], ...weighed } };
      return reviewer(finds(...(hasRules(call) ? conventions : faults)))(call);
    };
  };
  const thorough = (fields = {}) => review({ depth: 'thorough', ...fields });
  const inOrder = ({ findings }) => findings.map(({ title }) => title);

  beforeEach(() => {
    bench.rules = [{ text: RULE }];
  });

  test('are not sought where the team has said nothing', async () => {
    bench.rules = [];
    answer([]);
    await thorough();

    expect(bench.model.calls.filter((call) => !isRefuting(call))).toHaveLength(1);
  });

  test('are sought in the one call of a fast review, the likeliest first, and never paid for twice', async () => {
    answer([{ ...RENAME, letPass: 40 }, convention(), OFF_BY_ONE]);

    const first = await review();
    expect(inOrder(first)).toEqual(['Off by one', 'Test the new bound', 'Nit: name the unit']);
    expect(first.findings.map(({ convention }) => convention)).toEqual([false, true, true]);
    expect(first.usage.modelCalls).toBe(1);
    expect(await review()).toMatchObject({ findings: first.findings, usage: { modelCalls: 0 } });
  });

  test.each([
    ['no citation', { citations: [] }],
    ['a citation that was not supplied', { citations: ['M9'] }],
    ['a rule for other files', { citations: ['M2'] }],
    ['no fix', { fix: '', ambiguous: true }],
    ['little chance of being asked for', { letPass: 90 }],
    ['a line that the change is nowhere near', { line: 7, quote: '}' }],
  ])('are dropped with %s', async (_, fields) => {
    bench.rules.push({ text: 'Scripts are quiet.', appliesTo: ['scripts/**'] });
    answer([convention(fields)]);

    expect(await review()).toMatchObject({ status: 'complete', findings: [] });
  });

  test('are ranked and refuted by a verifier that sees the whole change', async () => {
    bench.write({ 'test/cart.spec.ts': "test('one item', () => {});\n" });
    const third = convention({ line: 4, quote: 'sum += items[i].cents;', title: 'Use reduce' });
    answer([RENAME, convention(), third], {
      refuted: [{ finding: 'F2', reason: 'cart.spec.ts has it.', because: 'done' }],
      ranking: ['F3', 'F7', 'F2'],
    });

    expect(inOrder(await thorough())).toEqual(['Off by one', 'Use reduce', 'Nit: name the unit']);
    const { prompt } = bench.model.calls.find(isWeighing);
    expect([prompt.includes("test('one item'"), prompt.includes(RULE)]).toEqual([true, true]);
    expect((await thorough()).usage.modelCalls).toBe(0);
  });

  test('are shown when their verifier fails, and the review says so', async () => {
    bench.model.script = (call) =>
      isWeighing(call) ? { stop: 'refusal' } : finds(...(hasRules(call) ? [convention()] : []));

    expect(await thorough()).toMatchObject({ status: 'partial', findings: [{ convention: true }] });
  });

  test('a new rule does not repeat the search for bugs', async () => {
    answer([]);
    await thorough();
    bench.model.calls.splice(0);
    bench.rules.push({ text: 'Sums are named cents.' });

    expect(inOrder(await thorough())).toEqual(['Off by one']);
    expect(bench.model.calls.map(hasRules)).toEqual([true]);
  });

  test('a fault that both passes find is raised once, and cites the rule', async () => {
    answer([{ ...OFF_BY_ONE, citations: ['M1'] }]);

    expect((await thorough()).findings).toMatchObject([
      { title: 'Off by one', convention: false, citations: [{ memoryId: 'f-0' }] },
    ]);
  });

  const push = async (tracking = { units: [], findings: [] }, fields = {}) => {
    bench.pull = { number: 1, url: 'pull/1', hasMovedOn: false, hasNewPush: true, tracking, remarks: [] };
    return (await review({ change: PULL, ...fields })).pull.tracking;
  };
  const editNearby = () => bench.write({ 'src/cart.ts': BUGGY_CART.replace('return sum', 'return sum + 1') });

  test.each([
    [
      'a fault',
      draft({
        ...ON_THE_BUG,
        title: 'Bound is wrong',
        impact: 'Cheap.',
        fix: 'Drop the minus.',
        citations: ['M1'],
      }),
    ],
    ['a convention', convention()],
  ])('%s that repeats a fault in other words is merged into it', async (_, repeat) => {
    answer([repeat], { same: [['F1', 'F2']] }, [{ ...OFF_BY_ONE, severity: 'blocker' }]);

    const { findings } = await thorough();
    expect(findings).toMatchObject([{ title: 'Off by one', citations: [{ memoryId: 'f-0' }] }]);
    expect(await thorough()).toMatchObject({ findings, usage: { modelCalls: 0 } });
  });

  test('their verifier can neither refute a fault nor merge it with one in another file', async () => {
    bench.write({ 'src/tax.ts': 'export const TAX = 20;\n' });
    const other = draft({
      path: 'src/tax.ts',
      line: 1,
      quote: 'export const TAX = 20;',
      title: 'Not a rate',
    });
    answer([convention()], { refuted: [{ finding: 'F2', reason: 'No.' }], same: [['F2', 'F3']] }, [
      OFF_BY_ONE,
      other,
    ]);

    expect(inOrder(await thorough())).toEqual(['Off by one', 'Not a rate', 'Test the new bound']);
  });

  test.each([
    ['done', 'fixed'],
    ['wrong', 'outdated'],
  ])('one that a later push makes the verifier call %s is %s', async (because, state) => {
    answer([convention()]);
    const tracking = await push();
    bench.write({ 'test/cart.spec.ts': "test('one item', () => {});\n" });
    answer([], { refuted: [{ finding: 'F1', reason: 'See cart.spec.ts.', because }] });

    expect((await push(tracking)).findings).toMatchObject([{ state }]);
  });

  test.each([
    ['is no longer asked for', 'fixed', [], {}],
    ['is asked for again', 'open', [convention()], {}],
    ['is asked for again, too faintly to show', 'outdated', [convention({ letPass: 90 })], {}],
    ['gets no model', 'open', [], { useModel: false }],
  ])('one whose function is edited, and that %s, is %s', async (_, state, again, fields) => {
    answer([convention()]);
    const tracking = await push();
    editNearby();
    answer(again);

    expect((await push(tracking, fields)).findings).toMatchObject([{ state }]);
  });

  test.each([
    ['the same rule is that one reworded', 'M1', ['open']],
    ['another rule is a new one', 'M2', ['outdated', 'open']],
  ])('one on the same line that cites %s', async (_, label, states) => {
    answer([convention()]);
    const tracking = await push();
    bench.rules.push({ text: 'Loops use for-of.' });
    answer([convention({ title: 'Something else', citations: [label] })]);

    expect((await push(tracking)).findings.map(({ state }) => state)).toEqual(states);
  });

  test('one whose rule this review lacks is not taken for fixed', async () => {
    answer([convention()]);
    const tracking = await push();
    editNearby();
    bench.rules = [];
    answer([], {}, []);

    expect((await push(tracking)).findings).toMatchObject([{ state: 'open' }]);
  });

  test('one that is dropped does not keep a mended fault open', async () => {
    answer([OFF_BY_ONE]);
    const tracking = await push();
    editNearby();
    answer([{ ...RENAME, letPass: 90 }]);

    expect((await push(tracking)).findings).toMatchObject([{ title: 'Off by one', state: 'fixed' }]);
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
    const push = (tracking, remarks) => {
      bench.pull = { number: 1, url: 'pull/1', hasMovedOn: false, hasNewPush: true, tracking, remarks };
      return review({ change: PULL });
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
