import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings, type ModelSettings } from '@precedent/config';
import { HOSTS } from '@precedent/hosts';
import type { Context } from '../../../context.js';

/** All that is taken from the user's variables, so that no store of theirs is read or written. */
const EMBEDDING = /^(PRECEDENT_MODEL_CACHE|HF_ENDPOINT|XDG_CACHE_HOME)$/;
const FOR_HOSTS = [
  'PRECEDENT_MIRROR_MEGABYTES',
  ...HOSTS.flatMap(({ variables }) => Object.keys(variables.shape)),
];

export interface Sandbox {
  readonly model?: ModelSettings;
  readonly embeddingModel?: string;
  readonly withHosts?: boolean;
  /** How many reviews may run at once. */
  readonly concurrency?: number;
}

class SandboxSettings extends Settings {
  constructor(
    environment: Record<string, string | undefined>,
    override readonly model: ModelSettings | undefined,
  ) {
    super(environment);
  }
}

/** Runs `work` with the services started on an empty data folder, which is deleted afterwards. */
export async function inSandbox<T>(
  context: Context,
  sandbox: Sandbox,
  work: (bus: Bus) => Promise<T>,
): Promise<T> {
  const { model, embeddingModel = 'none', withHosts = false, concurrency = 1 } = sandbox;
  const { runLocally } = await import('../../../local-services.js');
  const kept = Object.entries(context.process.env).filter(
    ([name]) => EMBEDDING.test(name) || (withHosts && FOR_HOSTS.includes(name)),
  );
  const home = await mkdtemp(join(tmpdir(), 'precedent-eval-'));
  const own = {
    PRECEDENT_HOME: home,
    PRECEDENT_EMBEDDING_MODEL: embeddingModel,
    PRECEDENT_REVIEW_CONCURRENCY: String(concurrency),
  };
  const remove = (): Promise<void> => rm(home, { recursive: true, force: true, maxRetries: 3 });
  context.cleanUps.add(remove);
  try {
    return await runLocally(
      new SandboxSettings({ ...Object.fromEntries(kept), ...own }, model),
      'eval',
      work,
    );
  } finally {
    await remove();
    context.cleanUps.delete(remove);
  }
}
