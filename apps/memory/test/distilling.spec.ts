import {
  GetLessonPairs,
  GetUnreadMaterial,
  ListBacklog,
  StoreLessons,
  StoreRelations,
} from '@precedent/contracts';
import { byTopic, nearest } from '../src/distil/topics.js';
import { scope, startMemory } from './harness.js';

const FLAGS = { title: 'Flags', text: 'A new flag is listed in the manual of flags.' };
const RENAMED = { title: 'Renamed flags', text: 'A renamed flag is updated in the manual of flags.' };
const BOTH = { title: 'Flags in step', text: 'A new or renamed flag is in the manual of flags.' };

const thread = (pr: number, fields = {}) => ({
  ...{ id: `t${pr}`, pr, path: 'cli.ts', hunk: '+flag()', createdAt: `2025-01-0${pr}` },
  ...{ comments: [{ author: 'ana', body: `Remark ${pr}.` }], ...fields },
});

async function start() {
  const memory = await startMemory();
  const { bus } = memory;
  const backlog = async (step) =>
    (await bus.request(ListBacklog, { scope, ignore: [], step })).batches.flat();
  const unread = async () =>
    bus.request(GetUnreadMaterial, { scope, ignore: [], ids: await backlog('read') });
  return {
    ...memory,
    backlog,
    unread,
    lessons: async () => (await memory.list()).filter(({ kind }) => kind !== 'thread'),
    /** Stores a thread, and what a model that saw the known lessons drew from it. */
    async learn(row, draw) {
      await memory.import(row);
      const { material, known, versions } = await unread();
      const lesson = { kind: 'rule', title: '', text: '', sources: [material[0].id], ...(await draw(known)) };
      await bus.request(StoreLessons, { scope, versions, lessons: [lesson], model: 'scripted' });
    },
  };
}

test('topics that are spread over time come together, in batches of even size', () => {
  const items = Array.from({ length: 12 }, (_, at) => ({
    topic: at % 3,
    characters: 10,
    vector: Float32Array.from([0, 1, 2], (axis) => (axis === at % 3 ? 1 : (at * (axis + 1)) / 200)),
  }));
  const topics = (limit) => byTopic(items, limit).map((batch) => batch.map(({ topic }) => topic).join(''));
  expect(topics({ items: 5, characters: 999 }).sort()).toEqual(['0000', '1111', '2222']);
  expect(topics({ items: 99, characters: 1 })).toHaveLength(12);
  expect(nearest(items, [items[1]], 45).map(({ topic }) => topic)).toEqual([1, 1, 1, 1]);
});

test('a speaker has one number in a batch, with roles in place of names', async () => {
  const memory = await start();
  const ana = { author: 'ana', isMaintainer: true };
  const facts = { merged: true, missed: true, codeBefore: 'old()', codeAfter: 'new()' };
  await memory.import(
    thread(1, {
      author: 'bo',
      comments: [
        { ...ana, body: '@Bo, use @bound.' },
        { author: 'bo', body: 'Done.' },
      ],
    }),
    thread(2, {
      ...facts,
      comments: [
        { author: 'cy', body: 'Ask @bo.' },
        { ...ana, body: 'No.' },
      ],
    }),
  );
  expect((await memory.unread()).material).toMatchObject([
    { text: 'Speaker 1 (maintainer): Speaker 2, use @bound.\n\nSpeaker 2 (author): Done.' },
    { text: 'Speaker 3: Ask Speaker 2.\n\nSpeaker 1 (maintainer): No.', ...facts },
  ]);
});

test('a doubtful lesson waits, until evidence settles it and then widens it', async () => {
  const memory = await start();
  await memory.learn(thread(1), () => ({ ...FLAGS, doubt: 'contested' }));
  expect(await memory.lessons()).toMatchObject([{ status: 'proposed' }]);

  await memory.learn(thread(2), ([supports]) => ({ supports }));
  await memory.learn(thread(3), ([supports]) => ({ supports, doubt: 'not-followed' }));
  await memory.learn(thread(4), ([supports]) => ({ supports, ...BOTH }));
  expect(await memory.lessons()).toMatchObject([
    { ...BOTH, status: 'active', evidence: [{ pr: 1 }, { pr: 2 }, { pr: 4 }] },
  ]);
});

test("a person's lesson gains evidence, and keeps its words", async () => {
  const memory = await start();
  const { id } = (await memory.add(FLAGS.text)).memory;
  await memory.learn(thread(1), ([supports]) => ({ supports }));
  await memory.learn(thread(2), ([supports]) => ({ supports, ...BOTH }));
  expect(await memory.show(id)).toMatchObject({ text: FLAGS.text, evidence: [{}, { pr: 1 }] });
  expect(await memory.lessons()).toHaveLength(2);
});

test('material is read again if the lesson that it bore out has ended meanwhile', async () => {
  const memory = await start();
  await memory.learn(thread(1), () => FLAGS);
  await memory.learn(thread(2), async ([supports]) => {
    await memory.retire(supports.id);
    return { supports, ...BOTH };
  });
  expect(await memory.lessons()).toMatchObject([{ ...FLAGS, status: 'retired' }]);
  expect(await memory.backlog('read')).toHaveLength(1);
});

test('a pair is related once, and its overlap merges with the evidence of both', async () => {
  const memory = await start();
  await memory.learn(thread(1), () => ({ ...FLAGS, needsJudgement: true }));
  await memory.learn(thread(2), () => ({ ...RENAMED, needsJudgement: true }));
  const asked = [];
  for (const id of await memory.backlog('relate')) {
    const { ids, lessons, pairs } = await memory.bus.request(GetLessonPairs, { scope, ids: [id] });
    asked.push(...pairs);
    const relations = pairs.map(() => ({ pair: lessons, relation: 'overlaps', wording: BOTH }));
    await memory.bus.request(StoreRelations, { scope, ids, answer: { relations, model: 'scripted' } });
  }
  expect(asked).toHaveLength(1);
  expect(await memory.lessons()).toMatchObject([
    { ...BOTH, status: 'active', evidence: [{ pr: 1 }, { pr: 2 }] },
  ]);
  expect([await memory.backlog('relate'), await memory.backlog('write-check')]).toEqual([[], []]);
});
