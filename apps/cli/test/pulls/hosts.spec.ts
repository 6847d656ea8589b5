import { startFakeBitbucket, startFakeGitHub, tempDir } from '@precedent/testing';
import { Installation } from './installation.js';
import { aTeamTeachesTheBot } from './story.js';
import { calling, pedant, postedOn } from './team.js';

describe.each([
  ['GitHub', startFakeGitHub],
  ['Bitbucket', startFakeBitbucket],
])('on a fake %s', (_, start) => {
  const bench = new Installation(start);

  test('a team teaches the bot, whose own comments trigger and teach nothing', async () => {
    await bench.serve();
    await aTeamTeachesTheBot(bench.repository);
    await bench.stop();
    expect(await bench.json('log', '--repo', bench.repository.url)).toHaveLength(4);
    expect((await bench.memories()).map(({ kind }) => kind).sort()).toEqual(['acceptance', 'rejection']);
  });

  test("a fork's review, run twice with empty data folders and other wording, posts nothing twice", async () => {
    const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') }, { by: 'outsider' });
    expect((await bench.review(pull.url, '--post')).stderr).toContain('New comments: 1.');
    const first = await postedOn(pull);

    bench.env.PRECEDENT_HOME = tempDir();
    const quote = 'export async function charge(url) {\n  const response = await fetch(url);';
    bench.model.script = pedant({
      wording: { title: 'No timeout on the request', line: 1, quote, suggestion: null },
    });
    expect((await bench.review(pull.url, '--post')).stderr).toContain('New comments: 0.');
    const second = await postedOn(pull);
    expect(second.all.map(({ id }) => id)).toEqual(first.all.map(({ id }) => id));
    expect([second.findings.length, second.summary]).toEqual([1, expect.stringContaining('1 finding ')]);
  });
});
