import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { startIngest } from './harness.js';

let service;
beforeAll(async () => {
  service = await startIngest();
});
afterAll(() => service.close());

test("every one of GitHub's published examples is taken or ignored", async () => {
  const taken = new Set();
  const expected = [];
  for (const { name: event, examples } of createRequire(import.meta.url)('@octokit/webhooks-examples')) {
    for (const example of examples) {
      const { status } = await service.deliver('github', example, { event });
      expect(`${event} ${status}`).toMatch(/ 20[02]$/);
      if (status === 200) continue;
      const { repository, pull_request: pull, issue } = example;
      taken.add(`${event} ${example.action}`);
      const { number } = pull ?? issue;
      expected.push({ host: 'github', owner: repository.owner.login, name: repository.name, number });
    }
  }

  expect(await service.published()).toEqual(expected);
  expect([...taken].sort()).toEqual([
    ...['closed', 'opened', 'ready_for_review', 'reopened', 'synchronize'].map(
      (one) => `pull_request ${one}`,
    ),
    ...['dismissed', 'submitted'].map((one) => `pull_request_review ${one}`),
    ...['created', 'deleted', 'edited'].map((one) => `pull_request_review_comment ${one}`),
    ...['resolved', 'unresolved'].map((one) => `pull_request_review_thread ${one}`),
  ]);
});

// A folder of payloads named `webhook-pullrequest-ACTION.json`.
const folder = process.env.PRECEDENT_TEST_BITBUCKET_SAMPLES;

(folder ? test : test.skip)('every sample from Bitbucket is taken', async () => {
  const files = readdirSync(folder).filter((file) => file.startsWith('webhook-pullrequest-'));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const body = readFileSync(join(folder, file), 'utf8');
    const { repository, pullrequest } = JSON.parse(body);
    await service.deliver('bitbucket', body, { event: `pullrequest:${file.match(/(\w+)\.json$/)[1]}` });

    const published = await service.published();
    expect(published.map(({ owner, name, number }) => [`${owner}/${name}`, number])).toEqual([
      [repository.full_name, pullrequest.id],
    ]);
  }
});
