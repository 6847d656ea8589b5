import { connectNats } from '@precedent/bus';
import { openWholeJetStream, openWholeSqlite } from '@precedent/records';

/** Runs `work` on the store that a command with these settings would use. */
export async function withWhole(env, work) {
  const store = env.NATS_URL
    ? await openWholeJetStream(await connectNats(env.NATS_URL))
    : openWholeSqlite(env.PRECEDENT_HOME);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export async function recordsIn(env, except: string[] = []) {
  const records = await withWhole(env, (store) => Array.fromAsync(store.dump(except)));
  const nameOf = ({ kind, key }) => JSON.stringify([kind, key]);
  return records.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

export const fill = (env, records) => withWhole(env, (store) => store.replace(records, []));

export const raw = (kind, key, value, format = 1) => ({ kind, key, format, json: JSON.stringify(value) });
