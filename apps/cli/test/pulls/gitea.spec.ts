import { fileURLToPath } from 'node:url';
import {
  describeWithGitea,
  eventually,
  NATS,
  ownServer,
  REDIS,
  ScriptedModel,
  tempDir,
  TestProcess,
  type Files,
  type HostWorld,
} from '@precedent/testing';
import { agentsMd, theBotLearnsUnasked } from './learning-story.js';
import { aTeamTeachesTheBot } from './story.js';
import { asOf, BASE, calling, pedant, postedOn, summarised } from './team.js';

// These run what `npm test` has built, as real processes.
const CLI = fileURLToPath(new URL('../../dist/bundle/main.js', import.meta.url));
const built = (app: string) => fileURLToPath(new URL(`../../../${app}/dist/main.js`, import.meta.url));

let model: ScriptedModel;
beforeEach(async () => {
  model = await ScriptedModel.start(pedant());
});
afterEach(() => model.close());

/** Processes that can each be killed, and started again on the same port and data folder. */
class Deployment {
  private readonly running = new Map<
    string,
    { process: TestProcess; args: string[]; env: Record<string, string> }
  >();

  constructor(
    private readonly world: HostWorld,
    private readonly shared: Record<string, string> = {},
  ) {}

  async start(name: string, args: string[], own: Record<string, string> = {}) {
    const env = {
      ...model.env(),
      ...this.world.env,
      ...this.shared,
      PRECEDENT_HOME: tempDir(),
      PRECEDENT_EMBEDDING_MODEL: 'none',
      PRECEDENT_DEPTH: 'fast',
      PRECEDENT_ACK_WAIT_SECONDS: '3',
      PORT: '0',
      ...own,
    };
    const child = new TestProcess(process.execPath, args, env);
    await child.printed('"Ready"');
    const [, PORT] = /"port":(\d+)/.exec(child.stderr);
    this.running.set(name, { process: child, args, env: { ...env, PORT } });
  }

  async crash(name: string) {
    const { process: child, args, env } = this.running.get(name);
    await child.kill('SIGKILL');
    await this.start(name, args, env);
  }

  async repository(listener: string, files: Files = BASE) {
    const repository = await this.world.repository(files);
    await repository.sendWebhooksTo(`http://127.0.0.1:${this.running.get(listener).env.PORT}/webhooks/gitea`);
    return repository;
  }
}

/** Opens a pull request with two faults, and runs `crash` while the model is reading it. */
async function survives(repository, name: string, crash: () => Promise<void>) {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const calls = model.calls.length;
  model.script = (call) => released.then(() => pedant()(call));
  const pull = await repository.open({ [`${name}/a.ts`]: calling('a'), [`${name}/b.ts`]: calling('b') });
  await eventually(() => expect(model.calls.length).toBeGreaterThan(calls));
  const crashed = crash();
  release();
  await crashed;

  await summarised(pull, '2 findings');
  // Whatever was still to be redelivered has had its chance by the time that a later push is through.
  await summarised(pull, asOf(await pull.push({ [`${name}/notes.txt`]: 'Unrelated.\n' })));
  const { findings, all } = await postedOn(pull);
  expect([findings.map(({ path }) => path).sort(), all.length]).toEqual([
    [`${name}/a.ts`, `${name}/b.ts`],
    3,
  ]);
}

const SERVICES = ['ingest', 'workflow', 'gateway', 'memory', 'graph', 'reasoning'];
const [withNats, withRedis] = await Promise.all([ownServer(NATS), ownServer(REDIS)]);

await describeWithGitea('on a real Gitea', (world) => {
  test('a team teaches `serve`, which also survives SIGKILL in the middle of a review', async () => {
    const deployment = new Deployment(world());
    await deployment.start('serve', [CLI, 'serve']);
    await aTeamTeachesTheBot(await deployment.repository('serve'));
    await survives(await deployment.repository('serve'), 'serve', () => deployment.crash('serve'));
  });

  test('with only a webhook, `serve` obeys AGENTS.md as it stands, and repeats what a person said once', async () => {
    const deployment = new Deployment(world());
    await deployment.start('serve', [CLI, 'serve']);
    await theBotLearnsUnasked(await deployment.repository('serve', agentsMd('var')), model);
  });

  withNats('with NATS', (nats) =>
    withRedis('and Redis', (redis) => {
      test('a team teaches services in processes of their own, each of which survives SIGKILL in a review', async () => {
        const deployment = new Deployment(world(), { NATS_URL: nats().url, REDIS_URL: redis().url });
        await Promise.all(SERVICES.map((name) => deployment.start(name, [built(name)])));
        await aTeamTeachesTheBot(await deployment.repository('ingest'));

        const repository = await deployment.repository('ingest');
        for (const name of SERVICES) await survives(repository, name, () => deployment.crash(name));
      }, 300_000);
    }),
  );
});
