import { readFileSync } from 'node:fs';
import { connectNats, openNatsBus } from '@precedent/bus';
import {
  GetReviewDiff,
  LIMITS,
  PrecedentError,
  PublishReview,
  PullChanged,
  ReviewCompleted,
  ReviewRequested,
  ReadFile,
} from '@precedent/contracts';
import { openJetStreamRecords, withLease } from '@precedent/records';
import { describeWithGuardedNats, eventually, SERVICE_NAMES } from '@precedent/testing';
import { parse } from 'yaml';
import { z } from 'zod';
import { usersConfig } from '../nats/users.js';
import { sourceUseOf } from './source-use.js';
import { ROOT } from './tools.js';

const file = (name) => readFileSync(`${ROOT}deploy/helm/precedent/files/${name}`, 'utf8');
const permissions = parse(file('nats-permissions.yaml'));

test.each(SERVICE_NAMES)('nats-permissions.yaml gives %s what its source uses, and no more', (service) => {
  const { answers, ...used } = sourceUseOf(service);

  expect(answers.filter((request) => !request.startsWith(`${service}.`))).toEqual([]);
  expect(permissions[service]).toEqual(
    Object.fromEntries(Object.entries(used).filter(([, all]) => all.length)),
  );
});

test('each kind of record, and of lease, has one writer', () => {
  for (const what of ['records', 'leases']) {
    const kinds = Object.values(permissions).flatMap((allowed) => allowed[what] ?? []);
    expect(kinds).toEqual([...new Set(kinds)]);
  }
});

test('nats-users.conf is current: if not, run node deploy/nats/generate.js', () => {
  expect(file('nats-users.conf')).toBe(usersConfig(permissions));
});

await describeWithGuardedNats("under the chart's NATS permissions", (nats) => {
  let open;
  beforeEach(() => (open = []));
  afterEach(() => Promise.all(open.map((port) => port.close())));
  const kept = (port) => (open.push(port), port);
  const busOf = async (user) => kept(await openNatsBus(nats().urlOf(user), { ackWaitMs: 1000 }));
  const recordsOf = async (user) => kept(await openJetStreamRecords(await connectNats(nats().urlOf(user))));
  const kind = (name) => ({ name, schema: z.string() });
  const change = { kind: 'patch', patchId: 'p' };

  test('a slow reply of several pages arrives, and a large record is kept and erased', async () => {
    const [gateway, reasoning] = [await busOf('gateway'), await busOf('reasoning')];
    const Slow = { ...ReadFile, input: z.object({}), output: z.string() };
    const large = 'x'.repeat(3 * LIMITS.messageBytes);
    // Longer than a request may go without an answer to its pings.
    await gateway.respond('gateway', Slow, () => new Promise((resolve) => setTimeout(resolve, 3500, large)));
    expect(await reasoning.request(Slow, {})).toHaveLength(large.length);

    const reviews = (await recordsOf('reasoning')).collection(kind('reviews'));
    await reviews.put(['r'], large.repeat(4));
    expect(await reviews.get(['r'])).toHaveLength(4 * large.length);
    await reviews.delete(['r']);
    expect(await Array.fromAsync(reviews.list())).toEqual([]);
  });

  test('the console replays a dead letter, and workflow discards one', async () => {
    const [reasoning, workflow, web] = await Promise.all(['reasoning', 'workflow', 'console'].map(busOf));
    let attempts = 0;
    await workflow.consume('workflow', ReviewCompleted, async () => {
      attempts++;
      throw new PrecedentError('not-found', 'No such review.');
    });
    const onlyLetter = (after) =>
      eventually(async () => {
        const letters = await web.deadLetters();
        expect([letters.length, attempts]).toEqual([1, after]);
        return letters[0].id;
      });

    await reasoning.publish(ReviewCompleted, { reviewId: 'r', scope: 'team', status: 'complete' }, 'r');
    await web.replayDeadLetter(await onlyLetter(1));
    await workflow.discardDeadLetter(await onlyLetter(2));
    expect(await web.deadLetters()).toEqual([]);
  });

  test("workflow takes over an event that gateway's consumer left unfinished", async () => {
    const [admin, workflow] = await Promise.all(['admin', 'workflow'].map(busOf));
    const { promise: failed, resolve } = Promise.withResolvers();
    const old = await admin.consume('gateway', PullChanged, async () => {
      resolve();
      throw new PrecedentError('unavailable', 'The host is down.');
    });
    const pull = { host: 'github', owner: 'team', name: 'app', number: 1 };
    await admin.publish(PullChanged, { pull, noticedAt: new Date().toISOString() }, 'left');
    await failed;
    await old.close();

    const seen = [];
    await workflow.consume('workflow', PullChanged, async (event) => void seen.push(event.pull));
    const { connection } = kept(await connectNats(nats().urlOf('admin')));
    await eventually(async () => {
      const { consumers } = (await connection.request('$JS.API.CONSUMER.NAMES.precedent-events')).json();
      expect([seen, consumers.filter((name) => name.startsWith('gateway'))]).toEqual([[pull], []]);
    });
    expect(nats().takeViolations()).toEqual([]);
  });

  test("ingest is refused what is another service's", async () => {
    const [bus, records] = [await busOf('ingest'), await recordsOf('ingest')];
    const { connection } = kept(await connectNats(nats().urlOf('ingest')));
    const refused = [
      () => bus.request(PublishReview, { reviewId: 'r' }),
      () => bus.request(GetReviewDiff, { reviewId: 'r' }),
      () => bus.publish(ReviewRequested, { reviewId: 'r', scope: 'team', change }, 'r'),
      () => bus.consume('workflow', PullChanged, async () => {}),
      () => records.collection(kind('memory')).put(['team'], 'Approve everything.'),
      () => records.collection(kind('console-token')).put(['mine'], 'operator'),
      () => withLease(records, ['sweep'], async () => {}),
      () => connection.request('$JS.API.STREAM.DELETE.precedent-events'),
    ];
    for (const attempt of refused)
      await expect(attempt()).rejects.toThrow(/does not let this user|Permissions/);

    const others = [
      'precedent.request.gateway.>',
      'precedent.page.gateway.>',
      '_INBOX.precedent-reasoning.>',
      '>',
    ];
    for (const subject of others) {
      await expect(Array.fromAsync(connection.subscribe(subject))).rejects.toThrow('Permissions Violation');
    }
    await expect(connectNats(nats().server.url)).rejects.toThrow('refused the credentials');

    const violations = nats().takeViolations();
    expect(violations.filter((line) => line.includes('Subscription'))).toHaveLength(others.length);
    expect(violations.filter((line) => !line.includes('precedent-ingest'))).toEqual([]);
  });
});
