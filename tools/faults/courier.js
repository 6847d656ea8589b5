import { setTimeout as sleep } from 'node:timers/promises';
import { eventIdOf } from './world.js';

const DUPLICATES = 0.2;
const DEADLINE_MS = 10_000;
const TRIES = 120;

/** Delivers people's webhooks until each is accepted, and some of them twice. */
export class Courier {
  /** By event id, the address of the pull request. */
  accepted = new Map();
  counts = { events: 0, duplicates: 0, refused: 0 };
  underWay = 0;
  #sending = [];

  constructor(cluster, random) {
    this.cluster = cluster;
    this.random = random;
  }

  take = (webhook, { pull, by }) => {
    // The echo of the bot's own comment would mend a lost event.
    if (by === 'bot') return;
    this.counts.events++;
    this.#sending.push(this.#deliver(webhook, pull));
    if (!this.random.chance(DUPLICATES)) return;
    this.counts.duplicates++;
    const delayMs = this.random.pick([0, 0, 500, 5000]);
    this.#sending.push(sleep(delayMs).then(() => this.#deliver(webhook, pull)));
  };

  async delivered() {
    if ((await Promise.all(this.#sending)).includes(false))
      throw new Error(`A webhook was refused ${TRIES} times.`);
  }

  async #deliver(webhook, pull) {
    this.underWay++;
    const isAccepted = await this.#insist(webhook);
    this.underWay--;
    if (isAccepted) this.accepted.set(eventIdOf(pull, webhook.headers), pull.url);
    return isAccepted;
  }

  async #insist(webhook) {
    for (let tries = 0; tries < TRIES; tries++) {
      if (await this.#post(webhook).catch(() => false)) return true;
      this.counts.refused++;
      await sleep(500);
    }
    return false;
  }

  async #post({ headers, body }) {
    const response = await fetch(`${this.cluster.urlOf('ingest')}/webhooks/github`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    await response.arrayBuffer();
    return response.ok;
  }
}
