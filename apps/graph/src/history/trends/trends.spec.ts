import { fragileFiles } from './fragility.js';
import { missingPartners, partnershipsOf } from './partners.js';
import { timelinesOf } from './timelines.js';

/** Oldest first. A file is `path`, `old>new` or `-deleted`. */
function timelines(...commits: string[][]) {
  const log = commits.map(([message, ...files], at) => ({
    id: String(at).padStart(7, 'c'),
    isMerge: false,
    date: '2026-01-01T00:00:00Z',
    message,
    files: files.map((file) => {
      const [oldPath, path] = file.split('>');
      if (path) return { path, oldPath, change: 'renamed' as const };
      return { path: file.replace(/^-/, ''), change: file.startsWith('-') ? 'deleted' : 'modified' };
    }),
  }));
  return timelinesOf(log.reverse());
}
const times = (count: number, ...commit: string[]) => Array.from({ length: count }, () => commit);

test('a revert or a high share of fixes makes a file red, through renames, with the commits to check', () => {
  const past = timelines(
    ...times(3, 'Fix rounding', 'old.ts', 'tax.spec.ts'),
    ['Move', 'old.ts>tax.ts'],
    ['Revert "Cache"', 'cache.ts'],
  );
  expect(fragileFiles(past)).toEqual([
    {
      path: 'tax.ts',
      reasons: ['3 of its last 4 commits were fixes, most recently cccccc2, cccccc1, cccccc0.'],
    },
    { path: 'cache.ts', reasons: ['A change to it was reverted in cccccc4 (Revert "Cache").'] },
  ]);
});

test.each([
  ['churn alone', times(30, 'Add a feature', 'a.ts')],
  ['a few fixes among many commits', [...times(30, 'Add a feature', 'a.ts'), ...times(3, 'Fix it', 'a.ts')]],
  ['sweeping fixes', times(5, 'Fix imports', ...Array.from({ length: 21 }, (_, at) => `${at}.ts`))],
  ['fixes to a file that is gone', [...times(5, 'Fix it', 'a.ts'), ['Drop it', '-a.ts']]],
])('%s makes nothing red', (_, commits) => {
  expect(fragileFiles(timelines(...commits))).toEqual([]);
});

test('red stays rare where every file is often fixed', () => {
  const commits = Array.from({ length: 100 }, (_, at) => times(3, 'Fix it', `${at}.ts`));
  expect(fragileFiles(timelines(...commits.flat()))).toHaveLength(5);
});

test('a usual partner is a hint only while it exists and is not touched', () => {
  const together = [...times(4, 'Add', 'api.ts', 'client.ts'), ['Add', 'api.ts', 'other.ts']];
  const hints = (commits: string[][], ...touched: string[]) =>
    missingPartners(partnershipsOf(timelines(...commits)), ['api.ts'], ['api.ts', ...touched]);
  expect(hints(together)).toEqual([
    {
      path: 'api.ts',
      text: expect.stringContaining('client.ts changed with this file in 4 of its last 5 commits'),
    },
  ]);
  expect(hints(together, 'client.ts')).toEqual([]);
  expect(hints([...together, ['Drop', '-client.ts']])).toEqual([]);
});
