import { Settings } from '@precedent/config';
import {
  ConfigureScope,
  CountRemarks,
  DistilLessons,
  FindHostedScopes,
  GetFinding,
  GetMemory,
  GetModel,
  GetRepositoryScope,
  GetUnreadMaterial,
  LearnHistory,
  LearningRequested,
  ListBacklog,
  ListPulls,
  MaterialKept,
  NO_USAGE,
  PinRepository,
  PostNote,
  PrecedentError,
  PullChanged,
  ReadDocuments,
  ReadPull,
  RecordOutcomes,
  StoreLessons,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { eventually, tempDir } from '@precedent/testing';
import { firstRunOf } from '../src/learning/learning-runs.store.js';
import { RemarkStore } from '../src/learning/remarks.store.js';
import { PullsModule } from '../src/pulls/pulls.module.js';
import { memoryOf, scope } from './memory/harness.js';

const repository = { host: 'github', owner: 'shop', name: 'api' };
const commit = 'a'.repeat(40);

let ports, service, read: string[], notes: string[], storeFailsAt: string | undefined;

const answer = (subject, reply) =>
  ports.bus.respond(subject.name.split('.')[2], subject, async (input) => reply(input));

// Memory holds ten unread threads, and each costs $1 to read.
beforeEach(async () => {
  const env = { PRECEDENT_HOME: tempDir(), PRECEDENT_LEARN_FIRST_USD: '3', PRECEDENT_LEARN_DAILY_USD: '4' };
  ports = await openPrivatePorts(new Settings(env));
  [read, notes, storeFailsAt] = [[], [], undefined];
  const unread = new Set('abcdefghij');
  const answers = [
    [GetModel, () => ({ model: 'scripted' })],
    [GetRepositoryScope, () => scope],
    [FindHostedScopes, () => ({ hosts: [], scopes: [scope] })],
    [ReadDocuments, () => Promise.reject(new PrecedentError('invalid-input', 'The config has a mistake.'))],
    [PinRepository, () => ({ kind: 'hosted', repository, base: commit, head: commit })],
    [
      LearnHistory,
      () => ({ commits: 9, reverts: 1, fixes: 1, memories: 2, unread: 0, left: 0, notices: [] }),
    ],
    [ListPulls, () => ({ items: [] })],
    [GetMemory, ({ id }) => ({ ...memoryOf({ id }), shared: false })],
    [
      ListBacklog,
      ({ step, only }) => ({
        batches: [...unread].filter((id) => step === 'read' && (only ?? id) === id).map((id) => [id]),
        quotesFiles: false,
      }),
    ],
    [
      GetUnreadMaterial,
      ({ ids: [id] }) => ({
        mission: '',
        material: [memoryOf({ id })],
        known: [],
        versions: [{ id, version: 1 }],
      }),
    ],
    [
      DistilLessons,
      ({ material: [{ id }] }) => {
        read.push(id);
        return { lessons: [], model: 'scripted', usage: { ...NO_USAGE, modelCalls: 1, costUsd: 1 } };
      },
    ],
    [
      StoreLessons,
      ({ versions: [{ id }] }) => {
        if (id === storeFailsAt) {
          storeFailsAt = undefined;
          throw new Error('The store is busy.');
        }
        return { learned: Number(unread.delete(id)) };
      },
    ],
    [PostNote, ({ text }) => (notes.push(text), {})],
  ];
  for (const [subject, reply] of answers) await answer(subject, reply);
  service = await startService({ name: 'workflow', module: PullsModule }, ports);
});
afterEach(async () => {
  await service.close();
  await closePorts(ports);
});

test('a first learning that is cut short resumes on the same budget, and reports what it could not do', async () => {
  storeFailsAt = 'b';
  await ports.bus.publish(LearningRequested, { ...firstRunOf(repository), reportIn: 7 }, 'first');
  await eventually(() => expect(notes).toHaveLength(1));
  expect(read).toEqual(['a', 'b', 'b']);
  expect(notes[0]).toMatch(
    /2 commits[^]*2 lessons[^]*3 model calls.*\$3\.00[^]*not read its documents[^]*8 left/,
  );
});

test("a backlog takes half of a day's budget however often it is asked, and missed remarks the rest", async () => {
  for (const id of ['one', 'two', 'three']) await ports.bus.publish(MaterialKept, { scope }, id);
  await eventually(() => expect(read).toEqual(['a', 'b']));
  await ports.bus.publish(MaterialKept, { scope, missed: ['j', 'i', 'h'] }, 'missed');
  await eventually(() => expect(read).toHaveLength(4));
  await service.close();
  expect(read).toEqual(['a', 'b', 'j', 'i']);
});

test('remarks are counted by day, and only in the scopes that the caller may see', async () => {
  const judged = (outcome: string, day = '05') => ({
    id: '7/1',
    at: `2026-01-${day}T10:00:00.000Z`,
    outcome,
  });
  const store = new RemarkStore(ports.records);
  await store.add(scope, 7, [
    judged('missed'),
    judged('anticipated'),
    judged('neither'),
    judged('missed', '09'),
  ]);
  await store.add('elsewhere', 7, [judged('missed')]);

  expect(
    await ports.bus.request(CountRemarks, { within: [scope], from: '2026-01-01', to: '2026-01-08' }),
  ).toEqual({
    days: [{ day: '2026-01-05', anticipated: 1, missed: 1 }],
  });
});

test('a merge tells memory of the findings that cite it, but not of one that was only in the summary', async () => {
  const author = { id: '1', login: 'ann', isBot: false };
  const [url, at] = ['https://example.com/7', '2026-01-05T10:00:00.000Z'];
  const findings = ['inline', 'uncited', 'folded'].map((id) => ({ id, state: 'open', source: 'model' }));
  const comment = { id: '9', author, createdAt: at, url, mayHaveVotes: false };
  await answer(ReadPull, () => ({
    scope,
    pull: {
      ...{ number: 7, url, state: 'merged', author, updatedAt: at, isDraft: false, visibility: 'private' },
      ...{ head: commit, target: { branch: 'main', commit } },
    },
    discussion: {
      summaryHead: commit,
      findings,
      findingComments: findings.slice(0, 2).map((finding) => ({ finding, comment, hasReplies: false })),
      messages: [],
    },
  }));
  await answer(ConfigureScope, () => ({ visibility: 'private', mission: '', optedIn: [] }));
  await answer(GetFinding, ({ findingId: id }) => ({
    scope,
    reviewId: 'r',
    finding: {
      ...{
        id,
        path: 'a.ts',
        category: 'maintainability',
        source: 'model',
        title: 'T',
        impact: 'I',
        fix: 'F',
      },
      ...{ quote: 'q', codeHash: 'h', citedMemoryIds: id === 'uncited' ? [] : ['l-1'] },
    },
  }));
  const { promise, resolve } = Promise.withResolvers();
  await answer(RecordOutcomes, (input) => (resolve(input), { retired: [], notices: [] }));

  await ports.bus.publish(PullChanged, { pull: { ...repository, number: 7 }, noticedAt: at }, 'merged');
  expect(await promise).toEqual({
    ...{ scope, pr: 7, url },
    findings: [{ findingId: 'inline', citedMemoryIds: ['l-1'], outcome: 'ignored' }],
  });
}, 20_000);
