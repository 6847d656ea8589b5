import { readFileSync, writeFileSync } from 'node:fs';
import { tempDir } from '@precedent/testing';
import { CHART, render } from './chart.js';
import { describeWith, ROOT, run } from './tools.js';

const ALERTS = `${CHART}/files/alerts.yml`;
const CASES = `${CHART}/files/alerts.test.yaml`;

const namesIn = (path, pattern) => [
  ...new Set([...readFileSync(path, 'utf8').matchAll(pattern)].map(([, name]) => name)),
];

test('every alert has its entry in the runbook, a link to it, and a case', () => {
  const alerts = namesIn(ALERTS, /alert: (\w+)/g);

  expect(namesIn(`${ROOT}docs/runbook.md`, /^## (\w+)/gm)).toEqual(alerts);
  expect(namesIn(ALERTS, /runbook\.md#(\w+)/g)).toEqual(alerts.map((name) => name.toLowerCase()));
  expect(namesIn(CASES, /alertname: (\w+)/g)).toEqual(alerts);
});

describeWith(['promtool', 'helm'], 'the alert rules', () => {
  test('pass their cases', async () => {
    expect(await run('promtool', ['test', 'rules', CASES])).toContain('SUCCESS');
  });

  test("in the chart, look at their own namespace, so that a healthy release cannot hide another's fault", async () => {
    const { spec } = (await render({ monitoring: { rules: true } })).named('alerts', 'PrometheusRule');
    const { rules } = spec.groups[0];
    const series = rules.flatMap(({ expr }) => expr.match(/\b(precedent_\w+|up)\b(\{.*?\})?/g));
    expect(series.filter((one) => !one.includes('{namespace="team"'))).toEqual([]);

    const dir = tempDir();
    const up = (namespace, values) => ({
      series: `up{job="precedent",service="memory",namespace="${namespace}"}`,
      values,
    });
    const alert = {
      exp_labels: { severity: 'critical', service: 'memory', namespace: 'team' },
      exp_annotations: rules[0].annotations,
    };
    const story = {
      interval: '1m',
      input_series: [up('team', '0x20'), up('staging', '1x20')],
      alert_rule_test: [{ eval_time: '10m', alertname: 'PrecedentServiceDown', exp_alerts: [alert] }],
    };
    writeFileSync(`${dir}/rules.yml`, JSON.stringify(spec));
    writeFileSync(`${dir}/case.yml`, JSON.stringify({ rule_files: ['rules.yml'], tests: [story] }));
    expect(await run('promtool', ['test', 'rules', `${dir}/case.yml`])).toContain('SUCCESS');
  });
});
