// The built command, as a server and as a process of its own.
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { fileURLToPath } from 'node:url';
import { TestProcess } from '@precedent/testing';

export const MAIN = fileURLToPath(new URL('../../../apps/cli/dist/bundle/main.js', import.meta.url));
const INHERITED =
  /^(PATH|HOME|XDG_CACHE_HOME|HF_ENDPOINT|NODE_EXTRA_CA_CERTS|PRECEDENT_(MODEL_CACHE|EMBEDDING_MODEL))$/;
/** Each says that the review went without something, and so did less than is being timed. */
const DEGRADED = /was not recalled|keyword search alone|still to be embedded|did not answer|unavailable/;

/** What finds the embedding model, and no key, token or server of the developer's own. */
export function inherited() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
}

export function assertComplete({ status, problems, notices }) {
  const faults = [...problems, ...notices.filter((notice) => DEGRADED.test(notice))];
  if (status !== 'complete' || faults.length > 0)
    throw new Error(`A review was ${status}. ${faults.join(' ')}`);
}

export async function startPrecedent({ home, gitea, model, profile }, stack) {
  const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`] : [];
  const server = new TestProcess(process.execPath, [...flags, MAIN, 'serve', '--port', '0'], {
    ...inherited(),
    ...gitea.env,
    PRECEDENT_HOME: home,
    PRECEDENT_DEPTH: 'fast',
    PRECEDENT_SWEEP_SECONDS: '0',
    PRECEDENT_LEARN_FIRST_USD: '0',
    PRECEDENT_MODEL: 'stub',
    OPENAI_BASE_URL: `${model.url}/v1`,
    OPENAI_API_KEY: 'none',
  });
  stack.defer(() => server.kill());
  await server.printed('Listening on');
  const records = stack.use(new DatabaseSync(join(home, 'records.db'), { readOnly: true }));
  const latest = records.prepare(
    "SELECT json FROM records WHERE kind = 'reviews' ORDER BY revision DESC LIMIT 1",
  );
  const ended = () => server.stderr.match(/A review was (not )?posted/g)?.length ?? 0;
  return {
    server,
    webhookUrl: `${/Listening on (\S+)/.exec(server.stderr)[1]}/webhooks/gitea`,
    /** Gives a test of whether the review that is about to begin has ended. */
    expectReview() {
      const before = ended();
      return () => ended() > before;
    },
    lastReview: () => JSON.parse(latest.get().json),
  };
}
