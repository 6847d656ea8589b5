import { setTimeout as sleep } from 'node:timers/promises';
import { digest, PullChanged } from '@precedent/contracts';
import {
  changedLinesIn,
  draft,
  finds,
  reviewer,
  ScriptedModel,
  startFakeGitHub,
  startFakeSlack,
} from '@precedent/testing';

/** A file with exactly one thing for the model to find. Files of one `kind` are the same code. */
export const flawed = (kind) =>
  `export async function load${kind}(request) {\n  const response = await fetch(request.query.url${kind});\n  return response.json();\n}\n`;

// About security, since a rejection of such a finding withholds no other: each must then be posted.
const FINDING = {
  category: 'security',
  title: 'The request goes to an address that the caller chooses',
  impact: 'A caller can reach services inside the network.',
  fix: 'Check the address against a list of allowed hosts.',
};

export const findsEveryFlaw = reviewer(({ system, prompt }) => {
  if (!system.startsWith('You review a change')) return { answer: { lessons: [], relations: [] } };
  const lines = changedLinesIn(prompt).filter(
    ({ side, quote }) => side === 'new' && quote.includes('fetch('),
  );
  return finds(...lines.map((line) => draft({ ...line, ...FINDING })));
});

/** A fake GitHub with repositories, a fake Slack that hears of every review, and a scripted model. */
export async function startWorld(repositoryCount, files = { 'README.md': '# Shop\n' }) {
  const [host, slack, model] = await Promise.all([
    startFakeGitHub(),
    startFakeSlack(),
    ScriptedModel.start(findsEveryFlaw),
  ]);
  host.setQuota(1e9, 1e9, 3_600_000);
  for (let count = 0; count < repositoryCount; count++) await host.repository(files);
  const channel = slack.addChannel({ announces: true });
  const settings = {
    ...host.env,
    ...slack.env,
    ...model.env(),
    PRECEDENT_DEPTH: 'fast',
    PRECEDENT_SLACK_ANNOUNCE: host.repositories.map(({ url }) => `${url}=${channel}`).join(),
    // The sweep would mend a lost event.
    PRECEDENT_SWEEP_SECONDS: '0',
    PRECEDENT_LEARN_FIRST_USD: '0',
  };
  const close = () => Promise.all([host.close(), slack.close(), model.close()]);
  return { host, slack, model, settings, [Symbol.asyncDispose]: close };
}

/** The id under which the stream of events must hold a delivery that was accepted. */
export function eventIdOf(pull, headers) {
  const ref = { ...pull.repository.ref, number: pull.number };
  return digest([PullChanged.name, digest([ref, headers['x-github-delivery']])]);
}

/** Waits until no event is queued, under way or put off. */
export async function untilIdle({ admin }, seconds) {
  const deadline = performance.now() + seconds * 1000;
  while (!(await admin.isIdle().catch(() => false))) {
    if (performance.now() > deadline)
      throw new Error(
        `After ${seconds} s these still have events: ${JSON.stringify(await admin.unfinished())}`,
      );
    await sleep(250);
  }
}
