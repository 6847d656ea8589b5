import { sanitized } from './sanitize.js';

test.each([
  ['<!channel> <!subteam^S1> <@U1> <#C1>', '&lt;!channel&gt; &lt;!subteam^S1&gt; &lt;@U1&gt; &lt;#C1&gt;'],
  ['@here @Everyone', '@\u200bhere @\u200bEveryone'],
  ['<https://example.com|<!here>>', '&lt;https://example.com|&lt;!here&gt;&gt;'],
  ['<slack://open|it>', '&lt;slack://open|it&gt;'],
  ['<https://example.com/a|it> &lt;b&gt;', '<https://example.com/a|it> &lt;b&gt;'],
])('%j is sent as %j, and verbatim', (text, sent) => {
  const blocksOf = (object) => [
    { type: 'section', text: object },
    { type: 'context', elements: [object] },
  ];
  expect(sanitized({ text, blocks: blocksOf({ type: 'mrkdwn', text }) })).toEqual({
    text: sent,
    blocks: blocksOf({ type: 'mrkdwn', text: sent, verbatim: true }),
  });
});
