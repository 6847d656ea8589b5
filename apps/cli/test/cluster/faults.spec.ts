import { describeWithCluster, runScript } from '@precedent/testing';

const MAIN = new URL('../../../../tools/faults/main.js', import.meta.url).href;
const SHORT = ['--events', '24', '--rounds', '1', '--ackWaitSeconds', '4', '--settleSeconds', '300'];

const faultRun = (...args) =>
  runScript(`process.argv.push(...${JSON.stringify(args)}); await import(${JSON.stringify(MAIN)});`);

await describeWithCluster('the fault run, in short', () => {
  test('loses no event, doubles no comment and drops no verdict; and each check can fail', async () => {
    const run = faultRun(...SHORT, '--deadlineSeconds', '540');

    const status = await run.exited;
    if (status !== 0) throw new Error(run.stdout + run.stderr);
    const report = JSON.parse(run.stdout);
    expect(report).toMatchObject({
      failures: [],
      webhooks: { events: 24 },
      faults: { kills: 9, 'NATS restarts': 1, 'Redis restarts': 1 },
    });
    const struck = Object.keys(report.faults).map((fault) => fault.split(' ')[0]);
    expect(struck).toEqual(expect.arrayContaining(['host', 'model']));
    expect(Object.keys(report.controls)).toHaveLength(4);
    expect(Math.min(report.webhooks.duplicates, report.verdicts)).toBeGreaterThan(0);
  }, 600_000);

  test('one that outlasts its deadline fails, and says what it was waiting for', async () => {
    const run = faultRun(...SHORT, '--deadlineSeconds', '1');

    expect(await run.exited).toBe(1);
    expect(JSON.parse(run.stderr.split('did not end within 1 s.')[1]).stage).toMatch(/^Starting/);
  });
});
