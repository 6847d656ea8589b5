import { findingsOn } from '../faults/team.js';
import { flawed, untilIdle } from '../faults/world.js';

const MODULES = 200;
const RULES = 100;
const PATIENCE_SECONDS = 600;

const moduleOf = (at, edit = '') =>
  `import { total${at >> 1} } from './module-${at >> 1}.js';\n\n` +
  `export function total${at}(items) {\n  let sum = total${at >> 1}(items)${edit};\n` +
  `  for (const item of items) sum += item.price${at} * item.count;\n  return sum;\n}\n`;

export const FILES = Object.fromEntries(
  Array.from({ length: MODULES }, (_, at) => [`src/module-${at + 1}.ts`, moduleOf(at + 1)]),
);

/** Each adds a file and edits two. No two are the same code, and no webhook tells of them yet. */
export async function openPulls(host, count) {
  const pulls = [];
  for (let at = 0; at < count; at++) {
    const edits = [2 * at, 2 * at + 1]
      .map((one) => (one % MODULES) + 1)
      .map((one) => [`src/module-${one}.ts`, moduleOf(one, ` + ${at}`)]);
    const files = { ...Object.fromEntries(edits), [`src/load-${at}.ts`]: flawed(at) };
    pulls.push(await host.repositories[at % host.repositories.length].open(files));
  }
  return pulls;
}

/** Posts every review, or throws. */
export async function measureReviews(cluster, { host, model }, pulls) {
  const [requests, calls, start] = [host.requests.length, model.calls.length, performance.now()];
  for (const pull of pulls) await host.announce({ kind: 'opened', pull, by: pull.by });
  await untilIdle(cluster, PATIENCE_SECONDS);
  const minutes = (performance.now() - start) / 60_000;
  const unreviewed = pulls.filter((pull) => findingsOn(pull).length !== 1);
  if (unreviewed.length > 0)
    throw new Error(`${unreviewed.length} pull requests lack their finding, such as ${unreviewed[0].url}.`);
  return {
    perMinute: Math.round(pulls.length / minutes),
    hostRequestsEach: (host.requests.length - requests) / pulls.length,
    modelCallsEach: (model.calls.length - calls) / pulls.length,
  };
}

export async function teach(cluster) {
  const rows = Array.from({ length: RULES }, (_, at) => ({
    text: `Prices in module ${at} are whole cents, and total${at} rounds nothing.`,
  }));
  for (const { scope } of (await cluster.api('GET /scopes')).scopes)
    await cluster.api('POST /memory/import', { scope, rows });
}

/** A review that went without memory, the graph or the cache did less than is being measured. */
export async function noticesOfNewest(cluster) {
  const { reviews } = await cluster.api('GET /reviews?limit=200');
  const incomplete = reviews.filter(({ status }) => status !== 'complete');
  if (incomplete.length > 0) throw new Error(`${incomplete.length} reviews are not complete.`);
  return (await cluster.api(`GET /reviews/${reviews[0].id}`)).notices;
}
