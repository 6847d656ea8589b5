import { Settings } from '@precedent/config';
import {
  DigestPullActivity,
  ListPulls,
  NO_USAGE,
  PostReply,
  PostReview,
  ReadFinishedThreads,
  ReadMessage,
  ReadPull,
  slicesOf,
  StorePatchPart,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { startFakeGitHub, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { gateway } from '../src/index.js';
import { TOKEN } from './harness.js';

let host, ports, service, repository, pull, ref;
beforeAll(async () => {
  host = await startFakeGitHub();
  ports = await openPrivatePorts(new Settings({ ...host.env, PRECEDENT_HOME: tempDir() }));
  service = await startService(gateway, ports);
  repository = await host.repository({ 'a.txt': 'a\n' });
  pull = await repository.open({ 'b.txt': 'b\n' }, { title: `Use ${TOKEN}`, body: TOKEN });
  ref = { ...repository.ref, number: pull.number };
});
afterAll(async () => {
  await service.close();
  await closePorts(ports);
  await host.close();
});

/** With no schema on the reply, which would hide fields that crossed the bus all the same. */
const ask = (subject, input) => ports.bus.request({ ...subject, output: z.unknown() }, input);
const byTheBot = async () => (await pull.comments()).filter(({ by }) => by === 'bot');

test('no unredacted title or comment leaves the gateway', async () => {
  await pull.resolve(await pull.comment('maintainer', `Never use ${TOKEN}`, { path: 'b.txt', line: 1 }));
  await pull.comment('maintainer', `@precedent remember Rotate ${TOKEN}`);

  const read = await ask(ReadPull, { ref });
  const [{ command, comment }] = read.discussion.messages;
  const message = await ask(ReadMessage, { ref, commentId: comment.id });
  const threads = await ask(ReadFinishedThreads, { ref, pull: read.pull, inBackground: false });
  const listed = await ask(ListPulls, { repository: repository.ref, order: 'created' });

  expect([command, message.ownWords, threads.length]).toEqual([
    'remember',
    expect.stringMatching(/^Rotate /),
    1,
  ]);
  expect(JSON.stringify([read, message, threads, listed])).not.toContain(TOKEN);
});

test('the threads of a merged pull request say what the code was and what it became, redacted', async () => {
  const source = (amount) => ({
    'tax.py': `import os\n\ndef tax():\n    key = "${TOKEN}"\n    return ${amount}\n`,
  });
  const merged = await repository.open(source('1.2'));
  await merged.comment('maintainer', 'Use RATE.', { path: 'tax.py', line: 5 });
  await merged.push(source('RATE'));
  await merged.merge();

  const asked = { ref: { ...repository.ref, number: merged.number }, inBackground: false };
  const threads = await ask(ReadFinishedThreads, { ...asked, pull: (await ask(ReadPull, asked)).pull });
  expect(threads).toMatchObject([
    {
      merged: true,
      comments: [{ isMaintainer: true }],
      codeBefore: expect.stringMatching(/^def tax[^]*return 1.2$/),
      codeAfter: expect.stringMatching(/^def tax[^]*return RATE$/),
    },
  ]);
  expect(JSON.stringify(threads)).not.toContain(TOKEN);
});

test('a reply that is asked for twice at once is posted once', async () => {
  await pull.comment('maintainer', '@precedent why?');
  const { comment } = (await ask(ReadPull, { ref })).discussion.messages.at(-1);
  const reply = { ref, commentId: comment.id, text: 'Because.', citations: [] };
  await Promise.all([ask(PostReply, reply), ask(PostReply, reply)]);

  expect((await byTheBot()).filter(({ body }) => body.startsWith('Because.'))).toHaveLength(1);
});

test('a review that fits no message is posted from its slices, which are then deleted', async () => {
  const {
    scope,
    pull: { head },
  } = await ask(ReadPull, { ref });
  const review = {
    ...{ id: 'r', scope, title: '', createdAt: '2026-01-01T00:00:00Z', status: 'complete', model: 'm' },
    ...{ depth: 'fast', verdict: 'Nothing found.', problems: [], notices: [], questions: [], findings: [] },
    ...{ withheld: [], precedents: [], impact: { nodes: [], edges: [] }, usage: NO_USAGE, timingsMs: {} },
    files: Array.from({ length: 10_000 }, (_, at) => ({
      path: `${'deep/'.repeat(20)}${at}`,
      status: 'reviewed',
    })),
  };
  const slices = [...slicesOf(JSON.stringify(review))];
  for (const [index, text] of slices.entries()) await ask(StorePatchPart, { patchId: 'large', index, text });
  const request = { ref, head, review: { storedAs: 'large', parts: slices.length } };

  expect(await ask(PostReview, request)).toMatchObject({ summaryUrl: expect.any(String) });
  await expect(ask(PostReview, request)).rejects.toMatchObject({ code: 'not-found' });
});

test('background reads leave the last of the quota to live ones, and say until when', async () => {
  host.setQuota(15, 100, 3_600_000);
  const { pull: read } = await ask(ReadPull, { ref });

  for (const [subject, input] of [
    [ListPulls, { repository: repository.ref, order: 'updated' }],
    [DigestPullActivity, { ref }],
    [ReadFinishedThreads, { ref, pull: read, inBackground: true }],
  ])
    await expect(ask(subject, input)).rejects.toMatchObject({ code: 'unavailable', until: expect.any(Date) });
});
