import { Module } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { HandleReply, PrecedentError, ReadReply, RecordVerdict } from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { checkReport } from '../src/conversation/check-report.js';
import { RepliesController } from '../src/conversation/replies.controller.js';
import { Verdicts } from '../src/conversation/verdicts.service.js';

@Module({ controllers: [RepliesController] })
class RepliesModule {}

const scope = 'shop';
const thread = { scope, ownWords: 'No.', messages: [{ from: 'person', text: 'No.' }] };
const about = (...ids) => ids.map((findingId) => ({ findingId, scope, showsRejection: false }));
const FINDING = {
  id: 'f',
  path: 'a.ts',
  line: 1,
  title: 'T',
  impact: 'I',
  fix: 'F',
  quote: 'q',
  codeHash: 'h',
  citedMemoryIds: [],
};

let ports, service, reading;

beforeAll(async () => {
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
  await ports.bus.respond('reasoning', ReadReply, async () => ({ answer: '', citations: [], ...reading }));
  await ports.bus.respond('workflow', RecordVerdict, async ({ findingId, overrule }) => {
    if (findingId === 'foreign') throw new PrecedentError('not-found', 'No review has raised it.');
    if (findingId === 'rejected' && !overrule) throw new PrecedentError('conflict', 'Rejected by ana.');
    const finding = { ...FINDING, category: 'security', severity: 'major', source: 'model' };
    return { scope, finding, lifted: [], retired: [], notices: [] };
  });
  service = await startService({ name: 'workflow', module: RepliesModule }, ports);
});
afterAll(async () => {
  await service.close();
  await closePorts(ports);
});

const [no, stockNo] = [true, false].map((byModel) => ({ intent: 'reject', byModel }));
const recorded = { intent: 'reject', findingId: 'f', inForce: 'reject' };

test.each([
  ['a verdict on the only finding', no, {}, recorded],
  ['a verdict on the one that is named', { ...no, findingId: 'f' }, { about: about('e', 'f') }, recorded],
  ['a verdict on one of several', no, { about: about('e', 'f') }, { intent: 'reject' }],
  ['a verdict of somebody who may not teach', no, { mayGive: [] }, { intent: 'reject', findingId: 'f' }],
  [
    "another installation's finding",
    no,
    { about: about('foreign') },
    { intent: 'reject', findingId: 'foreign' },
  ],
  ['a stock phrase', stockNo, {}, recorded],
  [
    'a stock phrase that may be to a person',
    stockNo,
    { said: { ...thread, needsModel: true } },
    { intent: 'unread' },
  ],
  [
    'a stock phrase after a question',
    stockNo,
    { said: { ...thread, questions: ['Why?'] } },
    { intent: 'reject' },
  ],
  ['a question with no model', { intent: 'question', byModel: false }, {}, { intent: 'unread' }],
  [
    'a question',
    { intent: 'question', answer: 'So.', byModel: true },
    {},
    { intent: 'question', answer: 'So.', citations: [] },
  ],
])('%s', async (_, read, fields, handled) => {
  reading = read;
  const reply = { said: thread, by: 'bob', about: about('f'), ...fields };
  expect(await ports.bus.request(HandleReply, reply)).toEqual(handled);
});

test.each([
  ['words overrule', undefined, undefined],
  ['a thumb does not overrule', false, 'Rejected by ana.'],
])("%s the colleague's rejection that a comment shows", async (_, overrules, refusal) => {
  const visit = {
    scope,
    discussion: { findingComments: [{ finding: { id: 'rejected', state: 'rejected' } }] },
  };
  const reply = { said: { verdict: 'reject' }, by: 'bob', about: ['rejected'], overrules };
  const handled = await new Verdicts(ports.bus).handle(visit, reply);
  expect(handled).toEqual({ ...recorded, findingId: 'rejected', refusal });
});

test.each([
  [{ status: 'active', reason: 'It is quiet.' }, true, /enforces it.*It is quiet/],
  [{ status: 'refused', reason: 'It matches the fix.' }, true, /refused.*It matches the fix/],
  [undefined, true, /has no check/],
  [undefined, false, /tried yet/],
])('whoever teaches a rule with the check %j is told of it', (check, isDistilled, told) => {
  expect(checkReport(check, isDistilled)).toMatch(told);
});
