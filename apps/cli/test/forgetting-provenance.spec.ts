import { bytesUnder, draft, finds } from '@precedent/testing';
import { scholar, shownIn, thread } from './scholar.js';
import { ON_THE_BUG, Workbench } from './workbench.js';
import { storedReviews } from './stored-reviews.js';

const bench = new Workbench();
/** Where the data folder's bytes hold these words. */
const tracesOf = (words: string) =>
  bytesUnder(bench.env.PRECEDENT_HOME).match(new RegExp(`.{0,80}(${words}).{0,40}`, 'g'));
const findingsSoFar = async () => (await storedReviews(bench)).flatMap(({ findings }) => findings);

const CHECK = 'language: typescript\nrule:\n  pattern: items.length - 1';
const ON_THE_CART = ['--path', 'src/cart.ts', '--no-model'];
const teach = async (text: string, ...flags: string[]) =>
  (await bench.json('memory', 'add', text, ...ON_THE_CART, ...flags)).id;

/** A finding in the model's own words, which share only "Zanzibar" with the memory that it cites. */
const paraphrase = (call) =>
  draft({
    ...ON_THE_BUG,
    title: 'Zanzibar gets a short total',
    impact: 'What Zanzibar is billed leaves out an item.',
    fix: 'Loop to the end, as Zanzibar expects.',
    suggestion: '  for (let i = 0; i < items.length; i++) { // Zanzibar',
    citations: shownIn(call).map(({ label }) => label),
  });

test("forgetting a rule leaves the findings of another that has its title, and erases all of that one's wordings", async () => {
  const title = 'Zanzibar loops reach the end';
  const active = await teach(
    'Loop over every item.',
    '--title',
    title,
    '--reason',
    'Madagascar lost money.',
    '--check',
    CHECK,
  );
  const twin = await teach('Something else entirely.', '--title', title);
  const [first] = (await bench.review()).findings;

  await bench.json('memory', 'forget', twin);
  expect(await findingsSoFar()).toEqual([first]);

  await bench.json('feedback', first.id, 'accept');
  await bench.json('memory', 'edit', active, '--title', 'Tasmania loops', '--reason', 'Borneo said so.');
  await bench.review();
  await bench.json('feedback', first.id, 'reject', '--reason', 'The last item is the tax line.');
  await bench.json('memory', 'edit', active, '--title', 'Sumatra loops');
  expect((await bench.review()).withheld).toHaveLength(1);

  await bench.json('memory', 'forget', active);
  expect(tracesOf('zanzibar|madagascar|tasmania|borneo|sumatra')).toBeNull();
  const { id, path, line, severity, excerpt } = first;
  expect((await findingsSoFar())[0]).toMatchObject({
    id,
    path,
    line,
    severity,
    excerpt,
    title: '[forgotten]',
  });
  expect((await storedReviews(bench)).at(-1).withheld[0].reason).toContain('The last item is the tax line.');
});

test("an incident leaves past impact reasons, and a model's paraphrase of it goes while its rejection holds", async () => {
  const incident = await teach('The Zanzibar outage came from short totals.', '--kind', 'incident');
  const other = draft({
    ...ON_THE_BUG,
    line: 4,
    quote: 'sum += items[i].cents;',
    title: 'Cents may be missing',
  });
  bench.model.script = scholar({ review: (call) => finds(paraphrase(call), other) });
  const { findings, impact } = await bench.review();
  expect(JSON.stringify(impact)).toContain('Zanzibar');
  await bench.json('feedback', findings[0].id, 'reject');

  await bench.json('memory', 'forget', incident);
  expect(tracesOf('zanzibar')).toBeNull();
  expect((await findingsSoFar())[1]).toEqual(findings[1]);

  // Another fault on that line inherits neither its id nor its rejection.
  const neighbour = draft({ ...ON_THE_BUG, title: 'items may be undefined', impact: 'It throws.' });
  bench.model.script = scholar({ review: (call) => finds(neighbour, paraphrase(call)) });
  expect(await bench.review()).toMatchObject({
    findings: [{ title: neighbour.title }],
    withheld: [{ findingId: findings[0].id }],
  });
});

test("an organisation's rule is cited in its repositories, stays cached, and is forgotten there", async () => {
  const [organisation, repository] = ['*', 'api'].map((name) => ['--scope', `example.com/shop/${name}`]);
  bench.model.script = scholar({ review: (call) => finds(paraphrase(call)) });
  const { id } = await bench.json('memory', 'add', 'Totals feed the Zanzibar ledger.', ...organisation);
  const review = () => bench.review('--depth', 'fast', ...repository);
  expect((await review()).findings).toMatchObject([{ citations: [{ memoryId: id }] }]);
  const again = await review();
  expect(again.usage.modelCalls).toBe(0);

  await bench.json('feedback', again.findings[0].id, 'reject');
  await bench.json('memory', 'forget', id, ...organisation);
  expect(tracesOf('zanzibar')).toBeNull();
});

test('a shared rule is followed into a verdict in another scope, a lesson from that, and a finding from that', async () => {
  const [giver, taker, twin] = ['a', 'b', 'c'].map((name) => ['--scope', `example.com/shop/${name}`]);
  const RULE = 'Totals feed the Zanzibar ledger.';
  const rule = await teach(RULE, ...giver);
  await bench.json('memory', 'visibility', 'public', ...giver);
  await bench.json('memory', 'share', rule, ...giver);
  bench.model.script = scholar({
    lessons: { 'short total': { text: 'Never bill Zanzibar short.', path: 'src/cart.ts' } },
    review: (call) => finds(paraphrase(call)),
  });
  await bench.json('feedback', (await bench.review(...taker)).findings[0].id, 'accept');
  await bench.json('memory', 'distil', ...taker);
  await bench.json('memory', 'share', rule, '--undo', ...giver);
  expect((await bench.review(...taker)).findings[0].citations.map(({ label }) => label)).toContain(
    'Never bill Zanzibar short.',
  );

  // The same words have the same id in any scope.
  expect(await teach(RULE, ...twin)).toBe(rule);
  const own = await bench.review(...twin);
  await bench.json('memory', 'forget', rule, ...giver);
  expect((await storedReviews(bench)).at(-1).findings).toEqual(own.findings);
  await bench.json('memory', 'forget', rule, ...twin);
  expect(tracesOf('zanzibar')).toBeNull();
  expect(await bench.json('memory', 'list', ...taker)).toMatchObject([
    { kind: 'acceptance', status: 'active' },
  ]);
});

test.each([
  ['a memory', ['t1']],
  ['a person', ['--person', 'maintainer']],
])('a review that is running when %s is forgotten keeps none of the words', async (_, what) => {
  const SAID = 'The sum of items in cents feeds Zanzibar';
  await bench.import([thread(1, SAID)], '--no-model');
  const uncited = draft({
    ...ON_THE_BUG,
    line: 4,
    quote: 'sum += items[i].cents;',
    title: 'Cents',
    impact: `${SAID}, so take care.`,
  });
  bench.model.script = async (call) => {
    await bench.json('memory', 'forget', ...what);
    return finds(paraphrase(call), uncited);
  };
  expect((await bench.review('--depth', 'fast')).findings).toMatchObject([
    { title: '[forgotten]' },
    { title: '[forgotten]' },
  ]);
  expect(tracesOf('zanzibar')).toBeNull();
});
