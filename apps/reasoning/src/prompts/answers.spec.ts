import { Draft, FindAnswer } from './answers.js';

test.each([
  [['Why?'], ['Why?']],
  ['why?', ['why?']],
  [[{ question: 'Why?', path: 'a.ts' }], ['Why?']],
  [undefined, []],
  [null, []],
  ['None.', ['']],
  [
    [7, 'Why?'],
    [undefined, 'Why?'],
  ],
  [{ ask: 'Why?' }, [undefined]],
])('questions written as %j are read as %j', (questions, expected) => {
  expect(FindAnswer.parse({ findings: [], questions }).questions).toStrictEqual(expected);
});

test.each([
  [{}, { quote: '', title: '', fix: '', ambiguous: false, citations: [] }],
  [{ citations: 'M1' }, { citations: ['M1'] }],
  [{ citations: 'M1, M2' }, { citations: ['M1', 'M2'] }],
  [{ ambiguous: 'true' }, { ambiguous: true }],
  [{ ambiguous: 'false' }, { ambiguous: false }],
  [{ quote: ['  a();', '  b();'] }, { quote: '  a();\n  b();' }],
  [{ fix: ['Lock first.', 'Then read.'] }, { fix: 'Lock first.\nThen read.' }],
  [{ fix: 7 }, { fix: '' }],
])('a finding with %j is read as %j', (fields, expected) => {
  expect(Draft.parse({ path: 'a.ts', category: 'security', severity: 'major', ...fields })).toMatchObject(
    expected,
  );
});
