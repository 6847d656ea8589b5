import { setTimeout as sleep } from 'node:timers/promises';
import { findsEveryFlaw } from './world.js';

const THROTTLED = { status: 429, headers: { 'retry-after': '1' } };
const ODDS = { hostRead: 0.03, hostWrite: 0.15, model: 0.2 };

/** Everything that goes wrong, and a count of it. */
export class Havoc {
  counts = {};
  #restarts = [];
  #down = new Map();

  constructor(cluster, { host, model }, randomFor) {
    Object.assign(this, { cluster, host, model, randomFor });
  }

  /** The names of what was struck and is not back. */
  get down() {
    return [...this.#down.values()];
  }

  /** From now on the host and the model fail some of their requests. */
  begin() {
    const [reads, writes, calls] = ['reads', 'writes', 'calls'].map(this.randomFor);
    this.host.failWhen = ({ method, path }) => {
      const isWrite = method !== 'GET' && path.includes('/repos/');
      const random = isWrite ? writes : reads;
      if (!random.chance(isWrite ? ODDS.hostWrite : ODDS.hostRead)) return undefined;
      const lostAnswer = { status: 502, afterActing: true };
      const failure = random.pick([
        THROTTLED,
        { status: 500 },
        ...(isWrite ? [lostAnswer, lostAnswer] : [{ status: 503 }]),
      ]);
      this.#count(
        failure.afterActing ? 'host 5xx after a write' : failure === THROTTLED ? 'host 429' : 'host 5xx',
      );
      return failure;
    };
    this.model.script = async (call) => {
      const answer = await findsEveryFlaw(call);
      const failure =
        calls.chance(ODDS.model) &&
        calls.pick([THROTTLED, { status: 500 }, { status: 529 }, { ...answer, breaks: 'socket' }]);
      if (failure)
        this.#count(failure.breaks ? 'model cut off' : failure === THROTTLED ? 'model 429' : 'model 5xx');
      // Long enough for a kill to land in the middle of a review.
      await sleep(200);
      return failure || answer;
    };
  }

  /** In each round a replica of every service is killed, and NATS and Redis are restarted. */
  plan(rounds) {
    const random = this.randomFor('plan');
    const services = [...new Set(this.cluster.replicas.map(({ service }) => service))];
    const round = () => [
      ...services.map((service) => {
        const replica = random.pick(this.cluster.replicasOf(service));
        return () => this.#kill(replica);
      }),
      () => this.#restart('NATS', this.cluster.nats.server),
      () => this.#restart('Redis', this.cluster.redis),
    ];
    return Array.from({ length: rounds }, () => random.shuffled(round())).flat();
  }

  /** Starts a blow, and leaves the recovery to go on beside the team's work. */
  strike(blow) {
    const recovered = blow();
    recovered.catch(() => undefined);
    this.#restarts.push(recovered);
  }

  async end() {
    await Promise.all(this.#restarts);
    this.host.failWhen = undefined;
    this.model.script = findsEveryFlaw;
  }

  async #kill(replica) {
    await this.#alone(replica, replica.service, async () => {
      this.#count('kills');
      await replica.stop('SIGKILL');
      // A service that starts while NATS is down exits, and its supervisor starts it again.
      for (let tries = 1; ; tries++) {
        try {
          return await replica.start();
        } catch (error) {
          if (tries === 10 || !/NATS/.test(error.message)) throw error;
        }
      }
    });
  }

  async #restart(name, server) {
    await this.#alone(server, name, async () => {
      this.#count(`${name} restarts`);
      await server.stop();
      await sleep(1500);
      await server.resume();
    });
  }

  async #alone(target, name, work) {
    while (this.#down.has(target)) await sleep(100);
    this.#down.set(target, name);
    await work().finally(() => this.#down.delete(target));
  }

  #count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }
}
