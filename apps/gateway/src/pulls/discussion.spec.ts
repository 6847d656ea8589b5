import { Discussion } from './discussion.js';
import { marked } from './markers.js';

const [bot, person] = [
  { id: 'bot', isBot: false },
  { id: 'person', isBot: false },
];
const facts = {
  path: 'a.ts',
  line: 7,
  side: 'new',
  severity: 'major',
  category: 'correctness',
  source: 'model',
  title: '',
  impact: '',
  fix: '',
};
const raises = (id, author = bot) => ({
  author,
  createdAt: '',
  body: marked('', { is: 'finding', finding: { ...facts, id, state: 'open', quoteDigest: '1:0' } }),
});
const says = (body) => ({ author: person, createdAt: '', body });

test('a reply may be about any of the findings before it in its thread', () => {
  const { said } = new Discussion(
    [{ comments: [says('first'), raises('a'), says('second'), raises('b'), says('third')] }],
    bot,
  );
  expect(said.map(({ about }) => about.map(({ finding }) => finding.id).join())).toEqual(['', 'a', 'a,b']);
});

test.each([
  ['its own account', bot, bot, 1],
  ['a person', person, bot, 0],
  ['another bot', { id: 'other', isBot: true }, bot, 0],
  ['a bot, where the host names no account', { id: 'other', isBot: true }, undefined, 1],
  ['a person, where the host names no account', person, undefined, 0],
])('a marker from %s', (_, author, self, believed) => {
  expect(new Discussion([{ comments: [raises('a', author)] }], self).findings).toHaveLength(believed);
});
