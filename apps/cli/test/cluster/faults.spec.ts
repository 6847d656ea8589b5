import { describeWithCluster, runScript } from '@precedent/testing';

const MAIN = new URL('../../../../tools/faults/main.js', import.meta.url).href;
const SHORT = ['--events', '24', '--rounds', '1', '--ackWaitSeconds', '4', '--settleSeconds', '300'];

await describeWithCluster('the fault run, in short', () => {
  test('loses no event, doubles no comment and drops no verdict; and each check can fail', async () => {
    const run = runScript(
      `process.argv.push(...${JSON.stringify(SHORT)}); await import(${JSON.stringify(MAIN)});`,
    );

    const status = await run.exited;
    expect(run.stdout || run.stderr).toContain('"failures": []');
    const report = JSON.parse(run.stdout);
    expect([status, report]).toMatchObject([
      0,
      { webhooks: { events: 24 }, faults: { kills: 8, 'NATS restarts': 1, 'Redis restarts': 1 } },
    ]);
    expect(Object.keys(report.controls)).toHaveLength(4);
    expect(Math.min(report.webhooks.duplicates, report.verdicts)).toBeGreaterThan(0);
  }, 600_000);
});
