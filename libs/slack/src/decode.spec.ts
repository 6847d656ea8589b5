import { decodeMessage } from './decode.js';

const PULL = 'https://github.com/acme/app/pull/7';

test.each([
  ['<@UBOT> ask <@U2|ann> and <@U3>', { prose: 'ask @ann and @U3', mentions: ['UBOT', 'U2', 'U3'] }],
  ['a &lt; b &amp;&amp; &amp;lt; &lt;@U2&gt;', { prose: 'a < b && &lt; <@U2>', mentions: [] }],
  ['<!here> in <#C1|dev>, <!subteam^S1|@web>', { prose: '@here in #dev, @web' }],
  [`<${PULL}> <${PULL}|this>`, { prose: `${PULL} this (${PULL})`, links: [PULL] }],
  [`<https://a.example/?x=1&amp;y=2|${PULL}>`, { links: ['https://a.example/?x=1&y=2'] }],
  [`(see ${PULL}).`, { links: [PULL] }],
  ['<mailto:a@b.example|a@b.example>', { prose: 'a@b.example', links: [] }],
  [
    `see \`\`\`if (<http://user.id|user.id> &gt; 0) get('<${PULL}>')\`\`\` thanks`,
    { prose: 'see \n thanks', links: [], codeBlocks: [{ code: `if (user.id > 0) get('${PULL}')` }] },
  ],
  [
    '```py\na\n``````\n  b\n``` ```return\nc```',
    { codeBlocks: [{ code: 'a\n', language: 'py' }, { code: '  b\n' }, { code: 'return\nc' }] },
  ],
  ['```x = `a````', { prose: '', codeBlocks: [{ code: 'x = `a`' }] }],
  ['`inline` and ```unclosed', { prose: '`inline` and ```unclosed', codeBlocks: [] }],
])('%j is decoded', (text, expected) => {
  expect(decodeMessage(text, 'UBOT')).toMatchObject(expected);
});
