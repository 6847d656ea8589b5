import { Feed } from './feed.js';

test('a follower gets the past, then each event once, and the end though no signal told of it', async () => {
  const feed = new Feed(1);
  const [looks, heard] = [[undefined, undefined, undefined, 'end'], []];
  feed.add('run', 'first');
  feed.add('other', 'not ours');
  for await (const event of feed.follow('run', new AbortController().signal, async () => looks.shift())) {
    heard.push(event);
    if (event === 'first') feed.add('run', 'second');
  }
  expect(heard).toEqual(['first', 'second', 'end']);
});
