import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings, type ModelSettings } from '@precedent/config';
import type { Context } from '../../../context.js';

/** All that is taken from the user's variables, so that no store of theirs is read or written. */
const EMBEDDING = /^(PRECEDENT_MODEL_CACHE|HF_ENDPOINT|XDG_CACHE_HOME)$/;
const HOSTS = /^((GITHUB|GITEA|BITBUCKET)_|PRECEDENT_MIRROR_MEGABYTES$)/;

export interface Sandbox {
  readonly model?: ModelSettings;
  readonly embeddingModel?: string;
  readonly withHosts?: boolean;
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
  const { model, embeddingModel = 'none', withHosts = false } = sandbox;
  const { runLocally } = await import('../../../local-services.js');
  const kept = Object.entries(context.process.env).filter(
    ([name]) => EMBEDDING.test(name) || (withHosts && HOSTS.test(name)),
  );
  const home = await mkdtemp(join(tmpdir(), 'precedent-eval-'));
  const own = { PRECEDENT_HOME: home, PRECEDENT_EMBEDDING_MODEL: embeddingModel };
  const remove = (): Promise<void> => rm(home, { recursive: true, force: true, maxRetries: 3 });
  context.cleanUps.add(remove);
  try {
    return await runLocally(
      new SandboxSettings({ ...Object.fromEntries(kept), ...own }, model),
      'eval reviews',
      work,
    );
  } finally {
    await remove();
    context.cleanUps.delete(remove);
  }
}
