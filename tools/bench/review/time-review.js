// Times one review, from its webhook to the answer to its last comment.
import { setTimeout as sleep } from 'node:timers/promises';
import { timeWaiting } from './wiretap.js';

/** Gitea has work of its own after a push, which in real use runs on another machine. */
const SETTLE_MS = 400;
const POLL_MS = 25;
const PATIENCE_MS = 60_000;
const GAVE_UP = /Traceback|"level":"error"/;

const isComment = ({ method, url }) => method !== 'GET' && /\/(comments|reviews)(\/\d+)?(\?|$)/.test(url);

async function until(what, reviewer, holds) {
  for (const deadline = Date.now() + PATIENCE_MS; !holds(); await sleep(POLL_MS)) {
    const { stdout, stderr } = reviewer.server;
    if (Date.now() > deadline || GAVE_UP.test(stdout + stderr))
      throw new Error(`Waited in vain for ${what}:\n${(stdout + stderr).slice(-4000)}`);
  }
}

async function deliver({ webhookUrl }, { headers, body }) {
  const reply = await fetch(webhookUrl, { method: 'POST', headers, body });
  if (!reply.ok) throw new Error(`A webhook was answered with ${reply.status}: ${await reply.text()}`);
}

/** For the pull request that has just been opened, or pushed to. */
export async function timeReview({ gitea: { tap }, model }, reviewer) {
  const isNews = ({ event }) => ['opened', 'synchronized'].includes(event.action);
  await until('a webhook', reviewer, () => tap.webhooks.some(isNews));
  await sleep(SETTLE_MS);
  const webhook = tap.webhooks.splice(0).find(isNews);
  tap.requests.length = model.calls.length = 0;

  const hasEnded = reviewer.expectReview();
  const start = performance.now();
  await deliver(reviewer, webhook);
  const isIdle = () => tap.requests.every(({ end }) => performance.now() - end > SETTLE_MS);
  await until('a review', reviewer, () => {
    // The reviewer's own comments cause webhooks too, and it hears them as it would in real use.
    for (const echo of tap.webhooks.splice(0)) deliver(reviewer, echo).catch(console.error);
    return hasEnded(tap.requests) && isIdle();
  });

  const comments = tap.requests.filter(isComment);
  if (comments.length === 0 || comments.some(({ status }) => status >= 300))
    throw new Error(`The review posted nothing, or was refused:\n${reviewer.server.stderr.slice(-4000)}`);
  const end = Math.max(...comments.map((comment) => comment.end));
  const requests = tap.requests.filter((request) => request.end <= end);
  return {
    ms: end - start,
    hostMs: timeWaiting(requests),
    endedAt: performance.timeOrigin + end,
    requests: requests.map((request) => ({
      ...request,
      start: request.start - start,
      end: request.end - start,
    })),
    modelCalls: model.calls.length,
    tokens: model.calls.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}
