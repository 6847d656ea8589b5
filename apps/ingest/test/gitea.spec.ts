import { describeWithGitea, eventually } from '@precedent/testing';
import { startIngest } from './harness.js';

await describeWithGitea('webhooks from a real Gitea', (world) => {
  test.each(['json', 'form'])('are understood as %s', async (contentType) => {
    const { env, people } = world();
    const service = await startIngest(env);
    const repository = await world().repository({ 'a.txt': 'one\n' });
    const api = (method, path, body) =>
      people.maintainer.api(method, `/repos/${repository.path}${path}`, body);
    await repository.sendWebhooksTo(`${service.url}/webhooks/gitea`);
    const [{ id }] = await api('GET', '/hooks');
    await api('PATCH', `/hooks/${id}`, {
      config: { content_type: contentType },
      events: ['pull_request', 'pull_request_sync', 'pull_request_comment', 'pull_request_review'],
    });
    let pull;
    const yieldsAHint = async (act) => {
      await act();
      await eventually(async () =>
        expect(await service.published()).toContainEqual({ ...repository.ref, number: pull.number }),
      );
    };

    await yieldsAHint(async () => (pull = await repository.open({ 'a.txt': 'two\n' }, { draft: true })));
    await yieldsAHint(() => api('PATCH', `/pulls/${pull.number}`, { title: 'Ready & 100% done + é' }));
    await yieldsAHint(() => pull.push({ 'a.txt': 'three\n' }));
    await yieldsAHint(() => pull.comment('outsider', 'Why?'));
    await yieldsAHint(() => pull.comment('outsider', 'Why here?', { path: 'a.txt', line: 1 }));
    await yieldsAHint(() =>
      api('POST', '/branches', { new_branch_name: 'next' }).then(() =>
        api('PATCH', `/pulls/${pull.number}`, { base: 'next' }),
      ),
    );
    await yieldsAHint(() => api('PATCH', `/pulls/${pull.number}`, { state: 'closed' }));

    expect(await api('GET', `/hooks/${id}`)).toMatchObject({ config: { content_type: contentType } });
    const metrics = await (await fetch(`${service.url}/metrics`)).text();
    expect(metrics).not.toMatch(/outcome="(malformed|bad-signature)"\} [^0]/);
    await service.close();
  });
});
