import { setTimeout as sleep } from 'node:timers/promises';

const LAST_LINES = 3;
const PATIENCE_MS = 5000;

/** Ends a run that outlasts its deadline, wherever it is waiting, and says how things stood. */
export class Watchdog {
  /** The parts of the run that exist so far. */
  run = {};
  #stage = 'Starting NATS and Redis';

  constructor(seconds) {
    setTimeout(async () => {
      console.error(`The run did not end within ${seconds} s.`, await this.#diagnosis());
      process.exit(1);
    }, seconds * 1000).unref();
  }

  say = (stage) => console.error((this.#stage = stage));

  async #diagnosis() {
    const { cluster, courier, havoc } = this.run;
    const queues = Promise.race([cluster?.admin.unfinished(), sleep(PATIENCE_MS, 'NATS does not answer')]);
    const replicas = cluster?.replicas.map(({ service, url, lives, log }) => ({
      service,
      state: url && !lives.at(-1).hasEnded ? 'ready' : 'not ready',
      lastLines: log.trimEnd().split('\n').slice(-LAST_LINES),
    }));
    const diagnosis = {
      stage: this.#stage,
      notBackYet: havoc?.down,
      webhooksUnderWay: courier?.underWay,
      unfinishedEvents: await queues.catch(String),
      replicas,
      keptAliveBy: [...new Set(process.getActiveResourcesInfo())],
    };
    return JSON.stringify(diagnosis, null, 2);
  }
}
