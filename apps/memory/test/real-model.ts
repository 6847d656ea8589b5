import { join } from 'node:path';
import { Settings } from '@precedent/config';
import { messageOf } from '@precedent/contracts';
import { recordSkip } from '@precedent/testing';
import { loadModel } from '../src/embedding/load-model.js';

const { HF_ENDPOINT, PRECEDENT_MODEL_CACHE, XDG_CACHE_HOME } = process.env;

/** The default model, in the user's own cache. */
export const realModel = {
  HF_ENDPOINT,
  PRECEDENT_MODEL_CACHE,
  XDG_CACHE_HOME,
  PRECEDENT_EMBEDDING_MODEL: undefined,
};

const { embedding } = new Settings(realModel);
export const realModelDir = join(embedding.cacheDir, embedding.model);

/** A `describe` that has the model, downloading it if need be, or is skipped and named. */
export async function describeWithModel(name: string, suite: () => void) {
  try {
    (await loadModel(embedding, AbortSignal.timeout(300_000))).stop();
  } catch (error) {
    recordSkip(name, `no embedding model (${messageOf(error)})`, process.env);
    return describe.skip(name, suite);
  }
  describe(name, suite);
}
