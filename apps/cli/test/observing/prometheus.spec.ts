import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Settings } from '@precedent/config';
import { PullChanged } from '@precedent/contracts';
import { ingest } from '@precedent/ingest';
import { notifier } from '@precedent/notifier';
import { startServer } from '@precedent/service';
import { describeWithOwnServer, eventually, startFakeGitHub } from '@precedent/testing';
import { LOCAL_SERVICES } from '../../src/local-services.js';
import { Installation } from '../pulls/installation.js';
import { BASE, calling, isFinding, summarised } from '../pulls/team.js';
import { FILES, PANELS, Prometheus, PROMETHEUS, ROOT } from './prometheus.js';

const read = (path) => readFileSync(path, 'utf8');
const namesIn = (path, pattern) => [...new Set([...read(path).matchAll(pattern)].map(([, name]) => name))];

test('every alert has its entry in the runbook, a link to it, and a case', () => {
  const alerts = namesIn(`${FILES}/alerts.yml`, /alert: (\w+)/g);

  expect(namesIn(`${ROOT}docs/runbook.md`, /^## (\w+)/gm)).toEqual(alerts);
  expect(namesIn(`${FILES}/alerts.yml`, /runbook\.md#(\w+)/g)).toEqual(
    alerts.map((name) => name.toLowerCase()),
  );
  expect(namesIn(`${FILES}/alerts.test.yaml`, /alertname: (\w+)/g)).toEqual(alerts);
});

await describeWithOwnServer(PROMETHEUS, 'a real Prometheus', (own) => {
  test('passes the cases of the alert rules', () => {
    expect(String(execFileSync('promtool', ['test', 'rules', `${FILES}/alerts.test.yaml`]))).toContain(
      'SUCCESS',
    );
  });

  describe('after real traffic', () => {
    const bench = new Installation(startFakeGitHub);
    let server;
    afterEach(() => server?.close());

    test('has the right figures, and data for every panel', async () => {
      const { repository, host, model } = bench;
      const prometheus = new Prometheus(own().url);
      const reads = (query, value) =>
        eventually(async () => expect(await prometheus.values(query)).toEqual([value]));
      const capped = await host.repository(BASE);
      const { hostname, pathname } = new URL(capped.url);
      const scope = `${hostname}${pathname}`;
      const settings = new Settings({ ...bench.env, PRECEDENT_DAILY_CAP: `100usd,${scope}=10tokens` });
      server = await startServer([...LOCAL_SERVICES, ingest, notifier], settings, { port: 0 });
      const { bus } = server.ports;
      await prometheus.scrape('serve', server.http.url);
      for (const one of [repository, capped]) await one.sendWebhooksTo(`${server.http.url}/webhooks/github`);

      const charge = { 'src/charge.ts': calling('charge') };
      const first = await repository.open(charge);
      const { findings } = await summarised(first, '1 finding');
      // A rate needs a sample from before what it measures.
      await reads('precedent_reviews_total{status="complete"}', 1);
      await summarised(await repository.open(charge), '1 finding');
      await summarised(
        await repository.open({
          'src/pay.ts': `${calling('pay')}export const retries = pay(3);\n`.replace('.json()', '.text()'),
        }),
      );
      await summarised(await capped.open(charge), 'daily cap of 10 tokens');
      expect(model.calls.filter(isFinding)).toHaveLength(2);
      await first.reply('maintainer', findings[0].id, '@precedent reject The proxy sets a deadline.');
      await bus.publish(
        PullChanged,
        { pull: { ...repository.ref, number: 999 }, noticedAt: new Date().toISOString() },
        'gone',
      );

      await reads('precedent_dead_letters', 1);
      await reads('sum(precedent_verdicts_total{verdict="reject"})', 1);
      await reads('precedent_reviews_total{status="complete"}', 3);
      await reads('precedent_review_files_total{status="cached"}', 1);
      await reads('precedent_model_calls_total{outcome="capped"}', 1);
      await reads('sum(precedent_queue_waiting{service="reasoning"})', 0);
      await reads('ALERTS{alertname="PrecedentDeadLetters"}', 1);

      const queries = PANELS.flatMap(({ targets }) => targets.map(({ expr }) => expr));
      const [{ rules }] = (await prometheus.api('rules')).groups;
      const faults = rules.filter(({ health }) => health !== 'ok').map(({ name }) => name);
      for (const query of [...queries, ...rules.map((rule) => rule.query)])
        faults.push(...(await prometheus.unknownIn(query)));
      for (const query of queries)
        if (!(await prometheus.values(query)).some(Number.isFinite)) faults.push(query);
      expect(faults).toEqual([]);
      expect(await prometheus.unknownIn('sum by (a) (precedent_b + up{job="c"})')).toHaveLength(3);

      const page = await (await fetch(`${server.http.url}/metrics`)).text();
      const manual = read(`${ROOT}docs/observing.md`);
      const names = [...page.matchAll(/^# TYPE precedent_(\w+)/gm)].map(([, name]) => name);
      expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
      for (const text of ['charge', repository.ref.name, 'maintainer']) expect(page).not.toContain(text);
      const proxied = await fetch(`${server.http.url}/metrics`, {
        headers: { 'x-forwarded-for': '192.0.2.1' },
      });
      expect(proxied.status).toBe(404);
    }, 120_000);
  });
});
