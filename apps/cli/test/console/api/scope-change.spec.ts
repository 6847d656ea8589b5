import { tempDir } from '@precedent/testing';
import { ADMIN_TOKEN, Served } from './served.js';

const bench = new Served();
const STORE = 'example.com/acme/store';

test("a server tells of the memory that it holds under a checkout's old scope, to those with a role there", async () => {
  const workAs = (token: string) => {
    bench.env = { PRECEDENT_HOME: tempDir(), PRECEDENT_URL: bench.server.http.url, PRECEDENT_TOKEN: token };
  };
  workAs(ADMIN_TOKEN);
  const { scope } = await bench.json('memory', 'add', 'Use cents.', '--no-model');
  bench.repo.git('remote', 'add', 'origin', `https://${STORE}`);

  workAs(await bench.token('operator', STORE));
  expect((await bench.run(['memory', 'list'])).stderr).not.toContain(scope);
  await expect(bench.json('memory', 'move', '--from', scope)).rejects.toThrow('that you may move');

  workAs(ADMIN_TOKEN);
  expect((await bench.review()).stderr).toContain(`memory move --from ${scope}`);
  expect(await bench.json('memory', 'move', '--from', scope)).toMatchObject({ scope: STORE, moved: 1 });
});
