// The scenarios on a host. Each gives its samples by the name of the row that they fill.
import { assertComplete } from './precedent.js';
import { timeReview } from './time-review.js';

const FILES = 10;
const TITLE = 'Rename some calls';

/** `reused` is how much must have come from the cache: none, all, or whatever may. */
async function ours(world, { reused, inline }) {
  const sample = await timeReview(world, world.precedent);
  const review = world.precedent.lastReview();
  assertComplete(review);
  const { reuse } = review.usage;
  // Once files come round again, a long function may be a near match. The model still reads that.
  if (reused === 'none' && (reuse.reused > 0 || sample.modelCalls === 0))
    throw new Error(`A first review was served from the cache: ${JSON.stringify(reuse)}`);
  if (reused === 'all' && sample.modelCalls > 0)
    throw new Error(`A change that had been reviewed went to the model again: ${JSON.stringify(reuse)}`);
  if (inline && !sample.requests.some(({ method, url }) => method === 'POST' && url.endsWith('/reviews')))
    throw new Error('A review posted none of its findings.');
  return { ...sample, review };
}

async function first(world, files = FILES) {
  world.copy.advance();
  world.gitea.push('main', 'main');
  const change = world.changes.next(files);
  const head = world.copy.commit('main', change, TITLE);
  const pull = await world.gitea.open(head, TITLE);
  return { change, head, pull, sample: await ours(world, { reused: 'none', inline: true }) };
}

export async function firstAndCached(world) {
  const { change, head, pull, sample } = await first(world);
  const { copy, gitea, changes } = world;
  await gitea.open(copy.commit('main', change, `${TITLE}, picked again`), TITLE);
  const cached = await ours(world, { reused: 'all', inline: true });
  pull.push(copy.commit('main', change, `${TITLE}, in place of ${head}`));
  const rewritten = await ours(world, { reused: 'all' });
  pull.push(copy.commit('main', new Map([...change, ...changes.amended(change)]), TITLE));
  return { first: sample, cached, rewritten, later: await ours(world, {}) };
}

export async function tenTimes(world) {
  return { small: (await first(world)).sample, large: (await first(world, 10 * FILES)).sample };
}

/** Each gets its own pull request of the same commits, so that neither reads the other's comments. */
export async function besidePrAgent(world) {
  const { change, head, pull, sample } = await first(world);
  const twin = await world.gitea.open(head, TITLE);
  const theirFirst = await timeReview(world, world.prAgent);
  const next = world.copy.commit(head, world.changes.amended(change), 'Rename some more');
  pull.push(next);
  const ourLater = await ours(world, {});
  twin.push(next);
  return { ourFirst: sample, theirFirst, ourLater, theirLater: await timeReview(world, world.prAgent) };
}
