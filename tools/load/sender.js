// A thread of its own, so that the fake host's work is not counted as latency.
import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const WARM_UP_SECONDS = 5;
const DEADLINE_MS = 10_000;
const { url, webhooks, perSecond, seconds } = workerData;
// A pool, as an ingress keeps. The wait for a connection counts as latency.
const agent = new Agent({ keepAlive: true, maxSockets: 64, scheduling: 'fifo' });
const bodies = webhooks.map(({ body }) => Buffer.from(body));

/** Timed from when it was due, so that a stall on either side counts against every request that it delays. */
function send(at, due) {
  const delivery = randomUUID();
  const headers = {
    ...webhooks[at].headers,
    'content-type': 'application/json',
    'x-github-delivery': delivery,
  };
  return new Promise((resolve) => {
    const end = (status) => resolve({ at, delivery, status, ms: performance.now() - due });
    request(url, { method: 'POST', agent, headers, timeout: DEADLINE_MS }, (response) =>
      response.resume().on('end', () => end(response.statusCode)),
    )
      .on('timeout', function () {
        this.destroy();
      })
      .on('error', () => end(0))
      .end(bodies[at]);
  });
}

/** An open loop: nothing waits for an answer. */
async function flood(rate, forSeconds) {
  const answers = [];
  const start = performance.now();
  for (let sent = 0; sent < rate * forSeconds; sent++) {
    const due = start + (sent * 1000) / rate;
    const earlyMs = due - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    answers.push(send(sent % webhooks.length, due));
  }
  return Promise.all(answers);
}

// In this thread, so that its own code and connections are warm too.
await flood(perSecond / 2, WARM_UP_SECONDS);
parentPort.postMessage('warm');
parentPort.postMessage(await flood(perSecond, seconds));
agent.destroy();
