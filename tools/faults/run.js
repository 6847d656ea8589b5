import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKS } from './checks.js';
import { CONTROLS } from './controls.js';
import { Courier } from './courier.js';
import { Havoc } from './havoc.js';
import { randomOf } from './random.js';
import { commentsOfBot, Team } from './team.js';
import { startWorld, untilIdle } from './world.js';

const REPOSITORIES = 4;
/** Before any fault, so that there are findings to judge from the start. */
const CALM_EVENTS = 3;

/** Runs the whole story on an open cluster, and reports it. `failures` is empty if all held. */
export async function runFaults(cluster, options, watchdog) {
  const { say } = watchdog;
  const { seed, replicas, ackWaitSeconds, logFile } = options;
  const randomFor = (purpose) => randomOf(seed, purpose);
  await using world = await startWorld(REPOSITORIES);
  const run = {
    ...world,
    cluster,
    courier: new Courier(cluster, randomFor('courier')),
    team: new Team(world.host, cluster, randomFor('team')),
    havoc: new Havoc(cluster, world, randomFor),
  };
  watchdog.run = run;
  world.host.courier = run.courier.take;
  const settings = {
    ...world.settings,
    PRECEDENT_EMBEDDING_MODEL: 'none',
    PRECEDENT_ACK_WAIT_SECONDS: String(ackWaitSeconds),
  };
  say('Starting the services');
  await cluster.start(settings, { replicas, preferQdrant: true });

  try {
    const start = performance.now();
    await work(run, options, say);
    say('The faults are over; waiting for the queues to empty');
    const deadLetters = await settle(cluster, options.settleSeconds);
    const report = {
      ...figuresOf(run),
      deadLetters,
      seconds: Math.round((performance.now() - start) / 1000),
    };
    say('Checking');
    const verdict = await judge(run);
    say('Stopping');
    return { ...report, ...verdict };
  } finally {
    if (logFile) writeFileSync(logFile, cluster.log);
    await cluster.stopServices('SIGKILL');
  }
}

async function work({ cluster, courier, team, havoc }, { events, rounds, perSecond, settleSeconds }, say) {
  say('Sending the first events, with no faults');
  for (let event = 0; event < CALM_EVENTS; event++) await team.step();
  await courier.delivered();
  await untilIdle(cluster, settleSeconds);
  await team.judgeInConsole();

  say('The faults begin');
  havoc.begin();
  const blows = havoc.plan(rounds);
  const judging = [];
  const stormy = events - CALM_EVENTS;
  for (let event = 1, struck = 0; event <= stormy; event++) {
    const pace = sleep(1000 / perSecond);
    await team.step();
    if (event % 10 === 0) judging.push(team.judgeInConsole());
    while (struck < Math.floor((event * blows.length) / stormy)) havoc.strike(blows[struck++]);
    if (event % 50 === 0) say(`${event} events sent, ${struck} blows struck`);
    await pace;
  }
  say('Waiting for the last webhooks to be accepted, and for what was struck to come back');
  await Promise.all([courier.delivered(), ...judging]);
  await havoc.end();
}

/** A dead letter is no loss, so long as the operator is shown it and replaying it does its work. */
async function settle(cluster, seconds) {
  await untilIdle(cluster, seconds);
  const { letters } = await cluster.api('GET /dead-letters');
  for (const { id } of letters) await cluster.api(`POST /dead-letters/${id}/replay`, {});
  await untilIdle(cluster, seconds);
  return letters.map(({ service, subject, message }) => `${service}, ${subject}: ${message}`);
}

function figuresOf({ cluster, courier, team, havoc, model }) {
  const pulls = [...team.owed.keys()];
  return {
    index: cluster.qdrant ? 'Qdrant' : 'embedded',
    webhooks: courier.counts,
    faults: havoc.counts,
    pulls: pulls.length,
    comments: pulls.flatMap(commentsOfBot).length,
    verdicts: team.verdicts.length,
    modelCalls: model.calls.length,
    retriedEvents: cluster.log.split('will be tried again').length - 1,
  };
}

async function judge(run) {
  const { cluster, host, slack } = run;
  const { letters } = await cluster.api('GET /dead-letters');
  const crashed = cluster.replicas.filter(({ lives }) => lives.at(-1).hasEnded);
  const failures = [
    ...cluster.nats.takeViolations(),
    ...host.faults.splice(0),
    ...slack.faults.splice(0),
    ...letters.map(({ subject, message }) => `${subject} failed again when replayed: ${message}`),
    ...crashed.map(({ service }) => `A replica of ${service} ended by itself`),
  ];
  for (const [name, check] of Object.entries(CHECKS))
    failures.push(...(await check(run)).map((breach) => `${name}: ${breach}`));
  if (failures.length > 0) return { failures };

  const controls = {};
  for (const [name, check] of Object.entries(CHECKS)) {
    await CONTROLS[name](run);
    [controls[name]] = await check(run);
    if (!controls[name]) failures.push(`${name}: the check missed damage that was done on purpose`);
  }
  return { controls, failures };
}
