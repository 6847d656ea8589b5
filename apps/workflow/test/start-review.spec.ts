import { DEFAULT_REPO_CONFIG, Settings } from '@precedent/config';
import {
  PrecedentError,
  ReadChangeConfig,
  ReviewRequested,
  ReviewSuperseded,
  StartReview,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { eventually, tempDir } from '@precedent/testing';
import { ReviewsModule } from '../src/reviews/reviews.module.js';

const change = { kind: 'git', repo: '/work/shop', head: 'a'.repeat(40) };
const MISTAKE = new PrecedentError('invalid-input', '.precedent.yml has a mistake.');

let ports, service, requested, readConfig;

beforeEach(async () => {
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
  [requested, readConfig] = [[], async () => DEFAULT_REPO_CONFIG];
  await ports.bus.respond('gateway', ReadChangeConfig, () => readConfig());
  await ports.bus.consume('reasoning', ReviewRequested, async ({ reviewId }) => requested.push(reviewId));
  service = await startService({ name: 'workflow', module: ReviewsModule }, ports);
});
afterEach(async () => {
  await service.close();
  await closePorts(ports);
});

const start = (reviewId: string, more = {}) =>
  ports.bus.request(StartReview, { reviewId, scope: 'team', change, ...more });

test('a review is requested once, however often it is started, and stops the one that it supersedes', async () => {
  const stopped = [];
  await ports.bus.listen(ReviewSuperseded, ({ reviewId }) => stopped.push(reviewId));
  await start('first');
  await start('first');
  await start('second', { supersedes: 'first' });
  await eventually(() => expect([requested, stopped]).toEqual([['first', 'second'], ['first']]));
});

test('a mistake in the config is bad input for a caller who asks, and is otherwise left to the review', async () => {
  readConfig = () => Promise.reject(MISTAKE);
  await expect(start('checked', { checkConfig: true })).rejects.toMatchObject({
    code: 'invalid-input',
    message: MISTAKE.message,
  });
  await start('unchecked');
  await eventually(() => expect(requested).toEqual(['unchecked']));
});

test('only a pull request can be posted to', async () => {
  await expect(start('posted', { post: true })).rejects.toMatchObject({ code: 'invalid-input' });
});
