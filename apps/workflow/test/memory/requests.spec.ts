import {
  AnswerFromMemory,
  AskPlaybook,
  CopyHistory,
  CopyMemories,
  DeleteOriginals,
  GetCheckRule,
  GetFinding,
  GetMemory,
  ImportMemories,
  MoveFindings,
  MoveMemory,
  PrecedentError,
  Recall,
  RecordVerdict,
  RetireMemory,
  SetCheck,
  SetMemoryStatus,
  StoreRows,
  StoreVerdict,
  SwitchCheck,
  ValidateChecks,
} from '@precedent/contracts';
import { memoryOf, scope, startWorkflow } from './harness.js';

describe('a verdict', () => {
  const finding = {
    ...{ id: 'f-1', path: 'a.ts', category: 'correctness', source: 'model', quote: 'lock()', codeHash: 'c' },
    ...{ title: 'The mutex is never released', impact: '', fix: '', citedMemoryIds: [] },
  };
  async function start() {
    const workflow = await startWorkflow();
    await workflow.answer(GetFinding, ({ findingId }) => {
      if (findingId !== finding.id) throw new PrecedentError('not-found', `No finding ${findingId}.`);
      return { scope, reviewId: 'review-1', finding };
    });
    return workflow;
  }

  test("is stored with its finding, which must be known and of the giver's scope", async () => {
    const { bus, answer, asked } = await start();
    await answer(StoreVerdict, { scope, finding, lifted: [], retired: [], notices: [] });
    const reject = (fields) => bus.request(RecordVerdict, { findingId: 'f-1', verdict: 'reject', ...fields });
    await expect(reject({ findingId: 'f-none' })).rejects.toMatchObject({ message: 'No finding f-none.' });
    await expect(reject({ scope: 'other' })).rejects.toMatchObject({ code: 'not-found' });
    await reject({ scope, by: 'ana' });
    expect(asked(StoreVerdict)).toMatchObject([{ verdict: 'reject', by: 'ana', raised: { finding } }]);
  });

  test.each([
    ['with its finding', 'f-1', finding],
    ['even if another installation raised the finding', 'f-none', undefined],
  ])('that accepts is undone %s', async (_, findingId, expected) => {
    const { bus, answer, asked } = await start();
    const memory = memoryOf({ kind: 'acceptance', findingId });
    await answer(GetMemory, { ...memory, shared: false });
    await answer(SetMemoryStatus, { memory, outcome: 'updated', notices: [] });
    await bus.request(RetireMemory, { scope, id: memory.id });
    expect(asked(SetMemoryStatus)).toEqual([{ scope, id: memory.id, status: 'retired', finding: expected }]);
  });
});

test('a rule with a mistake is neither set nor turned on', async () => {
  const { bus, answer } = await startWorkflow();
  await answer(ValidateChecks, { problems: ['Line 1 of the check: no.'] });
  await answer(GetCheckRule, { rule: 'nonsense' });
  const refusal = { code: 'invalid-input', message: 'Line 1 of the check: no.' };
  await expect(bus.request(SetCheck, { scope, id: 'l-1', rule: 'nonsense' })).rejects.toMatchObject(refusal);
  await expect(bus.request(SwitchCheck, { scope, id: 'l-1', on: true })).rejects.toMatchObject(refusal);
});

test("imported rows are stored with their checks' problems, or with why those are unknown", async () => {
  const { bus, answer, asked } = await startWorkflow();
  await answer(StoreRows, { added: 2, updated: 0, unchanged: 0, notices: [] });
  const rows = [{ text: 'Use cents.' }, { text: 'No eval.', check: 'nonsense' }];
  await bus.request(ImportMemories, { scope, rows });
  await answer(ValidateChecks, ({ rules }) => ({ problems: rules.map((rule) => `Not a rule: ${rule}`) }));
  await bus.request(ImportMemories, { scope, rows });
  expect(asked(StoreRows).map(({ validation }) => validation)).toEqual([
    { problems: [], failure: expect.any(String) },
    { problems: ['Not a rule: nonsense'] },
  ]);
});

test('a move deletes the originals only once history and findings have followed', async () => {
  const { bus, answer, asked } = await startWorkflow();
  await answer(CopyMemories, { moved: 1, notices: [], ids: ['l-1'], findingIds: [] });
  await answer(DeleteOriginals, { notices: [] });
  await answer(CopyHistory, {});
  const move = () => bus.request(MoveMemory, { from: 'old', scope });
  await expect(move()).rejects.toMatchObject({ code: 'unavailable' });
  expect(asked(DeleteOriginals)).toEqual([]);

  await answer(MoveFindings, {});
  expect(await move()).toEqual({ moved: 1, notices: [] });
  expect(asked(DeleteOriginals)).toEqual([{ from: 'old', ids: ['l-1'] }]);
});

test('a question gets the closest memories when no model answers, and no ignored document is sent', async () => {
  const { bus, answer, asked } = await startWorkflow();
  const memories = [
    memoryOf({ score: 1 }),
    memoryOf({ id: 'm-1', kind: 'document', document: 'private/a.md', score: 1 }),
  ];
  await answer(Recall, {
    results: [{ id: 'question', memories, rejections: [] }],
    patterns: [],
    notices: [],
  });
  await answer(AnswerFromMemory, () => {
    throw new PrecedentError('unavailable', 'No model.');
  });
  expect(await bus.request(AskPlaybook, { scope, question: 'Locks?', ignore: ['private/**'] })).toMatchObject(
    {
      answer: null,
      citations: [{ quote: 'Release every mutex.' }, {}],
      notices: ['No model.'],
    },
  );
  expect(asked(AnswerFromMemory)).toMatchObject([{ memories: [{ id: 'l-1' }] }]);
});
