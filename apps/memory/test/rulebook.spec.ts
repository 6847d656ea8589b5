import {
  AddMemory,
  ApproveLesson,
  ConfigureScope,
  DismissLesson,
  EXPORT_FORMAT,
  ExportMemories,
  FindLeftMemory,
  GetLessons,
  ListChecks,
  PlanMemoryErasure,
  RecordOutcomes,
  ShareMemory,
  StoreRows,
} from '@precedent/contracts';
import { weightOf } from '../src/rulebook/weight.js';
import { noTimeout, reworded } from './findings.js';
import { scope, startMemory } from './harness.js';

const organisation = 'example.com/shop/*';
const AT = '2026-01-01T00:00:00.000Z';
const [LEARNED, THREAD] = ['l-0000000000000001', 'm-0000000000000001'];
const stored = {
  format: EXPORT_FORMAT,
  createdAt: AT,
  status: 'active',
  distilled: true,
  objections: [],
  history: [],
};
const thread = {
  ...stored,
  id: THREAD,
  kind: 'thread',
  lessons: [],
  comments: [{ body: 'Release the mutex.' }],
};
const learned = {
  ...stored,
  ...{ id: LEARNED, kind: 'rule', text: 'Release every mutex.', lessons: [], wordedFrom: [THREAD] },
  evidence: [{ memoryId: THREAD, pr: 7, by: 'ana', at: AT }],
};

async function start() {
  const memory = await startMemory();
  const { bus } = memory;
  const rulebook = (fields = {}) =>
    bus.request(GetLessons, { scope, paths: [], budgetTokens: 12_000, ...fields });
  const merge = (pr: number, id: string, outcome = 'ignored') =>
    bus.request(RecordOutcomes, {
      scope,
      pr,
      findings: [{ findingId: `f${pr}`, citedMemoryIds: ['f-0123456789abcdef', id], outcome }],
    });
  return {
    ...memory,
    rulebook,
    merge,
    texts: async (fields = {}) => (await rulebook(fields)).rules.map(({ text }) => text),
    async ignore(id: string, from: number, to: number) {
      for (let pr = from; pr <= to; pr++) await merge(pr, id);
    },
  };
}

const citing = (id: string, findingId: string) => ({ ...noTimeout, id: findingId, citedMemoryIds: [id] });

describe('a rulebook', () => {
  test('holds every lesson that applies, those for everywhere first', async () => {
    const { import: store, rulebook, texts } = await start();
    await store(
      { text: 'Folder.', path: './src/api', createdAt: '2020-01-01' },
      { text: 'Pattern.', path: '*.sql', createdAt: '2020-01-02' },
      { text: 'File.', path: 'src/tax.ts', kind: 'bug', createdAt: '2020-01-03' },
      { text: 'Quoting.', path: 'vault/a.ts', hunk: '+unseal()', createdAt: '2020-01-04' },
      { text: 'Add retries.', kind: 'rejection' },
      { ...learned, evidence: [{ memoryId: 'r-0000000000000001', at: AT }] },
      { ...learned, id: 'l-0000000000000002', evidence: [{ memoryId: THREAD, path: 'AGENTS.md', at: AT }] },
      thread,
    );
    expect(await texts()).toEqual(['File.', 'Quoting.', 'Folder.', 'Pattern.']);
    expect(await texts({ paths: ['db/a.sql'] })).toEqual(['File.', 'Quoting.', 'Pattern.']);
    expect(await rulebook({ paths: ['src/api/a.ts'], ignore: ['vault/'] })).toMatchObject({
      rules: [{ appliesTo: [] }, { appliesTo: ['src/api'], source: 'lesson' }],
      omitted: 0,
    });
  });

  test('leaves out a lesson that rests on a file which the review includes for itself', async () => {
    const { import: store, rulebook } = await start();
    await store({ ...learned, evidence: [{ memoryId: THREAD, path: 'docs/design.md', at: AT }] });
    expect((await rulebook()).rules).toHaveLength(1);
    expect((await rulebook({ ruleFiles: ['docs/design.md'] })).rules).toEqual([]);
  });

  test('says why each is in force', async () => {
    const { bus, import: store, merge, rulebook } = await start();
    await store(learned);
    await merge(9, LEARNED, 'acted-on');
    await bus.request(AddMemory, { scope, text: 'Use cents.', by: 'bo' });
    expect((await rulebook()).rules.map(({ why }) => why)).toEqual([
      'Learned from what the team wrote, first on 2026-01-01. Said in 1 pull request by 1 person. 1 finding was acted on.',
      'Written by bo.',
    ]);
  });

  test('over its budget keeps what is by hand or for these paths, then what search finds, then the weightiest', async () => {
    const { add, import: store, rulebook } = await start();
    await add('Hands wrote this one.');
    await store(
      { id: 'path', text: 'Queries are prepared.', path: 'src/', createdAt: AT },
      { id: 'found', text: 'Release every mutex.', createdAt: AT },
      { id: 'heavy', text: 'Dates are kept in UTC.', pr: 1, createdAt: AT },
      { id: 'light', text: 'Colours have a name.', createdAt: AT },
    );
    const queries = [{ id: 'q', path: 'src/a.ts', hunk: '+mutex.lock()' }];
    const kept = async (room: number) => {
      const { rules, omitted } = await rulebook({ paths: ['src/a.ts'], queries, budgetTokens: room * 32 });
      expect(omitted).toBe(5 - room);
      return rules.map(({ sourceId = 'hand' }) => sourceId).sort();
    };
    expect(await kept(0)).toEqual([]);
    expect(await kept(2)).toEqual(['hand', 'path']);
    expect(await kept(3)).toEqual(['found', 'hand', 'path']);
    expect(await kept(4)).toEqual(['found', 'hand', 'heavy', 'path']);

    // A later push searches for other code, and must not lose its cache for that. A new lesson is another matter.
    const pickedFrom = async (queries) =>
      (await rulebook({ paths: ['src/a.ts'], queries, budgetTokens: 3 * 32 })).pickedFrom;
    const first = await pickedFrom(queries);
    expect(await pickedFrom([])).toBe(first);
    await add('One more.');
    expect(await pickedFrom(queries)).not.toBe(first);
  });
});

describe('weight', () => {
  const said = (pr: number, by: string, at = AT) => ({ evidence: [...learned.evidence, { pr, by, at }] });
  const ended = (outcome: string) => ({ outcomes: [{ findingId: 'f', pr: 9, outcome, at: AT }] });
  const weigh = (fields: object) => weightOf({ ...learned, ...fields }, Date.parse('2027-01-01'));
  test.each([
    ['another pull request', said(8, 'ana'), 1],
    ['another person', said(7, 'bo'), 1],
    ['being said lately', said(7, 'ana', '2026-12-01T00:00:00.000Z'), 1],
    ['a finding that was acted on', ended('acted-on'), 1],
    ['the same person in the same pull request', said(7, '@Ana'), 0],
    ['a finding that was ignored', ended('ignored'), -1],
    ['a finding that was rejected', { objections: ['f'] }, -1],
  ])('with %s', (_, fields, change) => {
    expect(Math.sign(weigh(fields) - weigh({}))).toBe(change);
  });
});

describe('voice', () => {
  test.each([
    ['a learned lesson', learned, 5],
    ['a thread', thread, 5],
    ["a person's rule", { ...learned, wordedFrom: [] }, 15],
  ])('%s is retired once it is ignored too often, and can be restored', async (_, row, limit) => {
    const { import: store, ignore, merge, recall, restore, show } = await start();
    await store(row);
    await ignore(row.id, 1, limit - 1);
    await ignore(row.id, 1, limit - 1);
    expect(await show(row.id)).toMatchObject({ status: 'active', history: { length: limit - 1 } });
    expect((await merge(limit, row.id)).retired).toEqual([row.id]);
    expect((await recall('+mutex.lock()')).titles).toEqual([]);

    await restore(row.id);
    await ignore(row.id, 1, limit + 1);
    expect((await recall('+mutex.lock()')).titles).toHaveLength(1);
  });

  test('a finding that is acted on, or has a verdict, is not ignored', async () => {
    const { import: store, ignore, merge, reject, texts } = await start();
    await store(learned);
    await ignore(LEARNED, 1, 4);
    await merge(5, LEARNED, 'acted-on');
    await reject(citing(LEARNED, 'f6'));
    await ignore(LEARNED, 6, 10);
    expect(await texts()).toEqual([learned.text]);
  });

  test('an accepted finding gives it back, until that verdict is undone', async () => {
    const { accept, import: store, ignore, list, retire, texts } = await start();
    await store(learned);
    await ignore(LEARNED, 1, 5);
    await accept(citing(LEARNED, 'f0'));
    expect(await texts()).toEqual([learned.text]);
    await retire((await list()).find(({ kind }) => kind === 'acceptance').id);
    expect(await texts()).toEqual([]);
  });
});

describe('a proposed lesson', () => {
  async function proposed() {
    const memory = await start();
    await memory.import({ ...learned, status: 'proposed' }, { ...thread, lessons: [LEARNED] });
    return { ...memory, decide: (subject) => memory.bus.request(subject, { scope, id: LEARNED, by: 'bo' }) };
  }

  test('reaches no review until it is approved, in an import of its export either', async () => {
    const { bus, decide, recall, rulebook, texts } = await proposed();
    expect((await recall('+mutex.lock()')).memories.map(({ id }) => id)).toEqual([THREAD]);
    await bus.request(StoreRows, {
      scope: 'copy',
      rows: (await bus.request(ExportMemories, { scope })).rows,
    });
    expect([await texts(), await texts({ scope: 'copy' })]).toEqual([[], []]);
    await decide(ApproveLesson);
    expect((await rulebook()).rules).toMatchObject([{ why: expect.stringContaining('Approved by bo.') }]);
    await expect(decide(DismissLesson)).rejects.toThrow('is active, and not proposed');
  });

  test('comes back with its source as a proposal, and not at all once it is dismissed', async () => {
    const { decide, restore, retire, show } = await proposed();
    const afterItsSourceReturns = async () => {
      await retire(THREAD);
      expect((await show(LEARNED)).status).toBe('retired');
      await restore(THREAD);
      return (await show(LEARNED)).status;
    };
    expect(await afterItsSourceReturns()).toBe('proposed');
    await decide(DismissLesson);
    expect(await afterItsSourceReturns()).toBe('retired');
    await expect(decide(ApproveLesson)).rejects.toThrow('precedent memory restore');
  });
});

describe("an organisation's lessons", () => {
  test('hold in all its repositories, beside those that one shares, and nowhere else', async () => {
    const { add, bus, rulebook, texts } = await start();
    await add('Use cents.', organisation);
    await add('Use tabs.', 'example.com/shop/team/*');
    const { id } = (await add('Use UTC.')).memory;
    await bus.request(ShareMemory, { scope, id, shared: true });
    expect(await texts({ scope: 'example.com/shop/web' })).toEqual(['Use cents.']);
    expect(await texts({ scope: 'example.com/shopping/web' })).toEqual([]);

    await bus.request(ConfigureScope, { scope, visibility: 'public' });
    expect((await rulebook({ scope: 'example.com/shop/team/web' })).rules).toMatchObject([
      { source: 'organisation', why: `An operator set it for ${organisation}.` },
      { source: 'organisation', text: 'Use tabs.' },
      { source: 'shared', why: `Shared by ${scope}.` },
    ]);
    await bus.request(ConfigureScope, { scope: organisation, visibility: 'private' });
    expect(await texts()).toEqual(['Use UTC.']);
  });

  test('bring their checks and rejections, and are forgotten wherever they held', async () => {
    const { bus, screen } = await start();
    const rows = [
      { text: 'No eval.', check: 'pattern: eval($$$)' },
      { kind: 'rejection', text: `${noTimeout.title}. ${noTimeout.impact}`, reason: 'The proxy has one.' },
    ];
    await bus.request(StoreRows, { scope: organisation, rows });
    const { lessons } = await bus.request(ListChecks, { scope, onlyActive: true });
    expect(lessons).toMatchObject([{ text: 'No eval.' }]);
    expect((await screen(reworded)).doubtful).toHaveLength(1);
    expect(
      await bus.request(PlanMemoryErasure, { scope: organisation, id: lessons[0].id, blanked: [] }),
    ).toMatchObject({
      memories: [{ within: ['example.com/shop/'] }],
    });
  });

  test('are muted only in a repository that rejects them three times in a row', async () => {
    const { accept, add, reject, retire, show, texts } = await start();
    const { id } = (await add('Use cents.', organisation)).memory;
    await reject(citing(id, 'f1'));
    await accept(citing(id, 'f2'));
    await reject(citing(id, 'f3'));
    await reject(citing(id, 'f4'));
    expect(await show(id)).toMatchObject({ scope: organisation, status: 'active' });

    const { notices, rejection } = await reject(citing(id, 'f5'));
    expect(notices).toContainEqual(expect.stringContaining(`${id} is no longer used in ${scope}`));
    expect([await texts(), await texts({ scope: 'example.com/shop/web' })]).toEqual([[], ['Use cents.']]);
    expect((await show(id)).status).toBe('retired');
    await retire(rejection.id);
    expect(await texts()).toEqual(['Use cents.']);
  });

  test('are refused in a scope that no repository would hear', async () => {
    const { add, bus } = await start();
    for (const mistaken of ['example.com/shop', 'example.com/shop/', 'example.com/Shop/*'])
      await expect(add('Use cents.', mistaken)).rejects.toThrow(`"${organisation}"`);
    for (const mistaken of ['*', 'example.com/*', 'example.com/shop/api-*'])
      await expect(add('Use cents.', mistaken)).rejects.toThrow('"host/owner/*"');

    const ownerless = 'example.com/api';
    await bus.request(FindLeftMemory, {
      scope: ownerless,
      checkout: 'c',
      localScope: 'local/1',
      folderScopes: [],
    });
    expect((await add('Use cents.', ownerless)).outcome).toBe('added');
  });
});

test.each([
  ['Use addTax for totals.', 'use addtax for totals', 'unchanged'],
  ['Use the logger. Never use print', 'USE THE LOGGER. NEVER USE PRINT.', 'unchanged'],
  ['Write userId, not userID.', 'Write userID, not userId.', 'added'],
])('after "%s", "%s" is %s', async (first, second, outcome) => {
  const { add } = await start();
  await add(first);
  expect((await add(second)).outcome).toBe(outcome);
});
