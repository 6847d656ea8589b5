import { findSchema, REFUTE_SCHEMA } from '../../prompts/answers.js';
import { fence } from '../../prompts/untrusted.js';
import { topicOf } from './topic.js';

const file = (path, rows) => fence({ path, change: 'modified', shown: 'whole' }, rows);
const CODE = file('a.ts', ' 1| const a = 1;\n+2| a < b');
const topic = (text, rest = {}) =>
  topicOf({
    system: 'Review.',
    turns: [{ role: 'user', text }],
    tools: [],
    answerSchema: findSchema(false),
    ...rest,
  });

test.each([
  ['other instructions', topic(CODE, { system: 'Look closely.' })],
  ['other headings', topic(`# The code\n\n${CODE}`)],
  ['a memory', topic(`${fence({ memory: 'M1', kind: 'rejection', path: 'a.ts' }, '+1| no')}\n${CODE}`)],
  ['less context', topic(file('a.ts', '+2| a < b'))],
])('a call with %s is about the same', (_, other) => {
  expect(other).toBe(topic(CODE));
});

test.each([
  ['other code', topic(file('a.ts', '+2| a <= b'))],
  ['another file', topic(file('b.ts', '+2| a < b'))],
  ['another kind of answer', topic(CODE, { answerSchema: REFUTE_SCHEMA })],
  ['a quote to mend', topic(`${CODE}\n${fence({ misquoted: 'a.ts' }, 'a > b')}`)],
  ['a finding to refute', topic(`${CODE}\n${fence({ finding: 'F1' }, 'Off by one')}`)],
  ['a later round', topic('', { turns: [CODE, 'Go on.'].map((text) => ({ role: 'user', text })) })],
])('a call with %s is not', (_, other) => {
  expect(other).not.toBe(topic(CODE));
});
