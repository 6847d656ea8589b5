import { bytesUnder, eventually, reviewer } from '@precedent/testing';
import { calling, isFinding, isReadingReply, pedant } from '../pulls/team.js';
import { CHARGE, onlyReply, pasted, reacted, Workspace } from './workspace.js';

const team = new Workspace();
const REASON = 'Our proxy sets a deadline on every outbound call.';
const rejections = () => team.command(['memory', 'list', '--kind', 'rejection']);
const dialog = () => eventually(() => team.slack.views[0] ?? Promise.reject(new Error('No dialog is open.')));

test("a teacher's Reject asks why and holds for the next review, and Accept lifts it", async () => {
  await team.serve();
  const { slack, teacher } = team;
  const { message, summary } = await team.summon(pasted(), '1 finding');

  for (const button of ['Reject', 'Accept']) await slack.press(summary, { button });
  await team.settled();
  const refusal = {
    user: slack.person,
    threadTs: message.ts,
    text: expect.stringContaining('Nothing was changed'),
  };
  expect([slack.ephemerals, slack.views, summary.edits]).toMatchObject([[refusal, refusal], [], 0]);

  await slack.press(summary, { button: 'Reject', user: teacher });
  await slack.submit(await dialog(), REASON);
  await onlyReply(slack, message, '_Rejected_');
  const pull = await team.repository.open(CHARGE);
  expect((await team.summon(pull.url, 'No findings')).summary.shown).toContain(REASON);

  await slack.press(summary, { button: 'Accept', user: teacher });
  await onlyReply(slack, message, '_Accepted_');
  await team.summon(pasted(), '1 finding');
});

test("Accept on a summary that does not show a colleague's rejection shows it, and lifts nothing", async () => {
  await team.serve();
  const { slack, teacher } = team;
  const { message, summary } = await team.summon(pasted(), '1 finding');
  const [{ findings }] = await team.command(['log']);
  await team.command(['feedback', findings[0].id, 'reject', '--reason', REASON]);

  await slack.press(summary, { button: 'Accept', user: teacher });
  await onlyReply(slack, message, '_Rejected_');
  expect(slack.ephemerals).toMatchObject([{ user: teacher, text: expect.stringContaining(REASON) }]);
  expect(await rejections()).toMatchObject([{ status: 'active' }]);
});

test('a dialog that comes too late, or names another finding, changes nothing and says so', async () => {
  await team.serve();
  const { slack, teacher } = team;
  const { summary } = await team.summon(pasted(), '1 finding');
  const other = await team.summon(pasted('const rates = await fetch(url);\n'), '1 finding');
  await slack.press(summary, { button: 'Reject', user: teacher });
  const view = await dialog();
  const metadata = {
    ...JSON.parse(view.private_metadata),
    threadTs: other.message.ts,
    messageTs: other.summary.ts,
  };
  await slack.submit({ ...view, private_metadata: JSON.stringify(metadata) }, REASON);
  await team.settled();
  slack.triggerMs = 0;
  await slack.press(summary, { button: 'Reject', user: teacher });
  await team.settled();

  expect(slack.ephemerals.map(({ text }) => text)).toEqual([
    expect.stringContaining('nothing was changed'),
    expect.stringContaining('Press Reject again'),
  ]);
  expect(await rejections()).toEqual([]);
});

test("pushback gets no words: anybody's is shown, and a teacher's is remembered for the finding meant", async () => {
  await team.serve();
  const { slack, teacher } = team;
  const { message, summary } = await team.summon(pasted(calling('charge') + calling('refund')), '2 findings');
  const push = async (finding: string, user: string, also = '') => {
    team.model.script = pedant({ reply: { intent: 'reject', finding, answer: 'But I am right.' } });
    await reacted(await slack.mention(message, `${REASON}${also}`, { user }), 'memo');
  };

  await push('F2', slack.person, ` See ${team.repository.url}/pull/3`);
  expect(summary.shown).toContain('`snippet.js:6` · _Disputed in this thread_');
  await push('', teacher);
  expect([summary.shown, await rejections()]).toEqual([
    expect.stringContaining('press Reject on the finding meant'),
    [],
  ]);
  await push('F2', teacher);
  expect(summary.shown).toContain('`snippet.js:6` · _Rejected_');
  expect([await rejections(), slack.replies(message)]).toMatchObject([[{ reason: REASON }], [summary]]);

  await team.settled();
  await team.command(['memory', 'forget', (await rejections())[0].id]);
  await team.stop();
  expect(bytesUnder(team.env.PRECEDENT_HOME)).not.toContain('our proxy sets');
});

test('with the model down, a stock phrase counts only when it is said to the bot', async () => {
  await team.serve();
  const { slack, teacher } = team;
  const { message } = await team.summon(pasted(), '1 finding');
  await slack.say(message, 'No, I am out on Friday.', { user: teacher });
  await team.settled();
  expect(await rejections()).toEqual([]);
  await slack.mention(message, 'This is intentional.', { user: teacher });
  await onlyReply(slack, message, '_Rejected_');
});

test('a question gets one answer with its citations, with a review in the thread or without', async () => {
  const rule = 'Every fetch needs a timeout, because the provider hangs.';
  await team.command(['memory', 'add', '--no-model', rule]);
  await team.serve();
  const { slack } = team;
  const { message } = await team.summon(pasted(), '1 finding');

  team.model.script = pedant({ reply: { intent: 'other' } });
  await slack.say(message, 'Lunch, anybody?');
  await team.settled();
  team.model.script = pedant({
    reply: { intent: 'question', answer: 'The provider hangs.', citations: ['M1', 'M9'] },
  });
  await slack.say(message, 'Why does this fetch need a timeout?');
  await team.settled();
  expect(
    slack
      .replies(message)
      .slice(1)
      .map(({ shown }) => shown),
  ).toEqual([`The provider hangs.\n*Cites*\n• [1] ${rule}`]);
  const { prompt } = team.model.calls.findLast(isReadingReply);
  for (const part of ['await fetch(url)', 'A slow provider', 'Lunch, anybody?'])
    expect(prompt).toContain(part);

  const support = [{ memory: 'M1', quote: 'the provider hangs' }];
  team.model.script = () => ({ answer: { statements: [{ text: 'Yes, always.', support }] } });
  await team.summon('does a fetch need a timeout?', `Yes, always. [1]\n*Cites*\n• [1] ${rule}`);
});

test('a retry and a request among other words review what was asked in a reply, outage or not', async () => {
  await team.serve({ PRECEDENT_MODEL_RETRIES: '0' });
  const { slack, model } = team;
  const parent = await slack.say(slack.channel, 'Payments hang.');
  const said = (...texts: string[]) =>
    eventually(() =>
      expect(slack.replies(parent).map(({ text }) => text)).toEqual(
        texts.map((text) => expect.stringContaining(text)),
      ),
    );
  const downOnce = (script) => {
    model.script = () => {
      model.script = script;
      return { status: 529 };
    };
  };

  model.script = () => ({ status: 401 });
  await slack.mention(parent, pasted());
  await said('Mention me again');
  downOnce(pedant());
  await slack.mention(parent, 'retry');
  await said('Mention me again', '1 finding');

  model.script = pedant({ reply: { intent: 'question' } });
  await reacted(await slack.mention(parent, 'I have taught you since, can you review it afresh?'), 'eyes');
  await said('Mention me again', '1 finding', '1 finding');
  downOnce(pedant({ reply: { intent: 'question' } }));
  await slack.mention(parent, 'why?');
  await said('Mention me again', '1 finding', '1 finding', 'I have no answer');
});

test.each(['snippet', 'link'])(
  "the answer to the bot's question on a %s goes into the review, which replaces the summary",
  async (kind) => {
    const [question, first, second] = ['Who calls this?', 'Only the nightly job.', 'And the checkout page.'];
    team.model.script = reviewer((call) => {
      if (isReadingReply(call))
        return { answer: { intent: 'answer', finding: '', answer: '', citations: [] } };
      if (call.prompt.includes(second)) return pedant()(call);
      return {
        answer: { findings: [], questions: [call.prompt.includes(first) ? 'Anything else?' : question] },
      };
    });
    await team.serve();
    const { slack } = team;
    const { message } = await team.summon(
      kind === 'link' ? (await team.repository.open(CHARGE)).url : pasted(),
      question,
    );

    await reacted(await slack.say(message, first), 'eyes');
    await onlyReply(slack, message, 'Anything else?');
    // The code is part of the answer, and not a new snippet.
    await slack.mention(message, `${second}\n${pasted('checkout();\n')}`);
    const { shown } = await onlyReply(slack, message, '1 finding');
    expect(shown).toContain('Reviewed again with what was answered');

    const { prompt } = team.model.calls.findLast(isFinding);
    for (const text of [question, first, `${second}\ncheckout();`])
      expect(prompt).toMatch(new RegExp(`<data-.*>\\n${RegExp.escape(text)}\\n</data-`));
    await team.settled();
    await team.stop();
    expect(bytesUnder(team.env.PRECEDENT_HOME)).not.toContain('nightly job');
  },
);
