import { reword } from './reword.js';

const move = { from: 'src/a.ts', to: 'lib/b.ts', lineNow: (line) => (line < 50 ? line + 10 : undefined) };

test.each([
  ['It retries 3 times.', 'It retries 3 times.'],
  ['Line 3 undoes lines 5-7 and L9.', 'Line 13 undoes lines 15-17 and L19.'],
  ['See src/a.ts:4, or a.ts.', 'See lib/b.ts:14, or b.ts.'],
  ['As in data.ts and test/a.ts.', 'As in data.ts and test/a.ts.'],
  ['The guard on line 80 comes too late.', undefined],
  ['The caller at other.ts:4 breaks.', 'The caller at other.ts:4 breaks.'],
])('%j becomes %j', (text, now) => {
  expect(reword(text, move)).toBe(now);
});
