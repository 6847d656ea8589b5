// A thread of its own, so that the fake host's work is not counted as latency.
import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const DEADLINE_MS = 10_000;
const { url, webhooks, perSecond, seconds } = workerData;
const agent = new Agent({ keepAlive: true });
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

// Open loop: nothing waits for an answer.
const answers = [];
const start = performance.now();
for (let sent = 0; sent < perSecond * seconds; sent++) {
  const due = start + (sent * 1000) / perSecond;
  if (due > performance.now()) await sleep(due - performance.now());
  answers.push(send(sent % webhooks.length, due));
}
parentPort.postMessage(await Promise.all(answers));
agent.destroy();
