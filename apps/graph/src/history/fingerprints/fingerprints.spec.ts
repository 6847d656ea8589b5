import { editsOf } from './edits.js';
import { findUnfixed, fixPrints } from './fixed.js';
import { findReverted, revertedPrints } from './reverted.js';

type Tree = Record<string, string>;

/** One hunk for each file, between the lines that both versions start and end with. */
function edits(before: Tree, after: Tree) {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return editsOf(
    paths.map((path) => {
      const [old, lines] = [before[path]?.split('\n') ?? [], after[path]?.split('\n') ?? []];
      let [start, end] = [0, 0];
      const shorter = Math.min(old.length, lines.length);
      while (start < shorter && old[start] === lines[start]) start++;
      while (start + end < shorter && old.at(-1 - end) === lines.at(-1 - end)) end++;
      const [removed, added] = [old, lines].map((each) => each.slice(start, each.length - end));
      const hunk = {
        oldStart: start + Math.sign(removed.length),
        oldCount: removed.length,
        newStart: start + Math.sign(added.length),
        newCount: added.length,
        lines: [
          ...removed.map((text, at) => ({ kind: 'removed' as const, text, oldLine: start + at + 1 })),
          ...added.map((text, at) => ({ kind: 'added' as const, text, newLine: start + at + 1 })),
        ],
      };
      const change = path in before ? (path in after ? 'modified' : 'deleted') : 'added';
      return { path, change, additions: 0, deletions: 0, hunks: [hunk], lines, secrets: [], blame: [] };
    }),
  );
}

const rates = (middle = '', comparison = '<') => `export async function rateFor(region, day) {
${middle}  const rows = await db.query('select * from rates', [region]);
  const current = rows.filter((row) => row.from ${comparison} day);
  return current.at(-1).rate;
}`;
const PLAIN = { 'rates.ts': rates() };

describe('a reverted change', () => {
  const CACHE = `  const hit = cache.get(region);
  if (hit && hit.until > Date.now()) return hit.rate;
  cache.set(region, { until: Date.now() + 3600 });
`;
  const DISGUISED = `  // Saves a query.
  const known = memo.get(
    area,
  )
  if ((known && known.until > Date.now())) {
    return known.rate
  }
  memo.set(area, { until: Date.now() + 3600, })
`;
  const printsOf = (after: Tree, before = PLAIN) =>
    revertedPrints(edits(after, before), edits(before, after));
  const cached = printsOf({ 'rates.ts': rates(CACHE) });

  test.each([
    ['as it was', { 'rates.ts': rates(CACHE) }, { path: 'rates.ts', side: 'new', line: 2 }],
    [
      'renamed and reformatted',
      { 'rates.ts': rates(DISGUISED).replaceAll('region', 'area') },
      { path: 'rates.ts', side: 'new' },
    ],
    ['renamed in another file', { ...PLAIN, 'memo.ts': DISGUISED }, { path: 'memo.ts', line: 2 }],
  ])('is found %s', (_, after, match) => {
    expect(findReverted(cached, edits(PLAIN, after))).toMatchObject(match);
  });

  test('is shown on its substance, not on the import that it needs', () => {
    const after = { 'rates.ts': `import { cache } from './cache.js';${'\n'.repeat(8)}${rates(CACHE)}` };
    const before = { 'rates.ts': `${'\n'.repeat(8)}${rates()}` };
    expect(findReverted(printsOf(after, before), edits(before, after))?.line).toBeGreaterThan(8);
  });

  test('is not found in other code at the same place, nor where it only moves', () => {
    const other = rates('  if (!region) throw new Error("No region");\n  log.debug(region, day);\n');
    expect(findReverted(cached, edits(PLAIN, { 'rates.ts': other }))).toBeUndefined();
    expect(findReverted(cached, edits({ 'a.ts': CACHE }, { 'b.ts': DISGUISED }))).toBeUndefined();
  });

  test('of one operator is found in its file, even one that moves, and no other operator is', () => {
    const prints = printsOf({ 'rates.ts': rates('', '<=') });
    const renamed = rates('', '<=').replaceAll('row', 'entry');
    expect(findReverted(prints, edits(PLAIN, { 'rates.ts': renamed }))).toMatchObject({ line: 3 });
    expect(findReverted(prints, edits(PLAIN, { 'tax.ts': renamed }))).toMatchObject({ path: 'tax.ts' });
    expect(findReverted(prints, edits(PLAIN, { 'rates.ts': rates('', '>') }))).toBeUndefined();
  });

  test('that only removed code is found on the old side', () => {
    const locked = { 'rates.ts': rates('  await lock.acquire(region);\n') };
    expect(findReverted(printsOf(PLAIN, locked), edits(locked, PLAIN))).toMatchObject({
      side: 'old',
      line: 2,
    });
  });

  test('of a version is found for that version alone', () => {
    const at = (version: string) => ({
      'go.mod': `module shop\nrequire example.com/tax ${version}\ngo 1.22`,
    });
    const prints = printsOf(at('v1.5.0'), at('v1.4.2'));
    expect(findReverted(prints, edits(at('v1.4.2'), at('v1.5.0')))).toMatchObject({ line: 2 });
    expect(findReverted(prints, edits(at('v1.4.2'), at('v1.6.1')))).toBeUndefined();
    expect(findReverted(prints, edits(at('v1.4.2'), at('v1.5.1')))).toBeUndefined();
  });

  test.each([
    [
      'a.py',
      'fn',
      'def retry(NAME, n):\n  for i in range(n):\n    try:\n      return NAME(i)\n    except E:\n      log(NAME, i)',
    ],
    [
      'a.py',
      'func',
      'def retry(NAME, n):\n  for i in range(n):\n    try:\n      return NAME(i)\n    except E:\n      log(NAME, i)',
    ],
    ['a.ts', 'range', 'const size = (NAME) => NAME.end > NAME.start ? NAME.end - NAME.start : 0;'],
  ])('in %s is found with `%s` renamed, which another language reserves', (path, name, code) => {
    const prints = revertedPrints(edits({ [path]: code.replaceAll('NAME', name) }, {}), []);
    expect(findReverted(prints, edits({}, { [path]: code }))).toMatchObject({ path });
  });

  test('leaves no text in its fingerprint', () => {
    expect(JSON.stringify(cached)).not.toMatch(/cache|until|3600/);
  });
});

describe('a fix', () => {
  const GUARD = `  if (!region || region.length > 8) throw new Error('Bad region');\n`;
  const FIXED = { 'rates.ts': rates(GUARD) };
  const prints = fixPrints(edits(PLAIN, FIXED));

  test.each([
    ['deleted', PLAIN],
    [
      'replaced by unrelated code',
      { 'rates.ts': rates('  metrics.count("rates", day, Date.now() - started);\n') },
    ],
    ['commented out', { 'rates.ts': rates(`//${GUARD}`) }],
    ['deleted while its neighbour changes', { 'rates.ts': rates().replace('const rows', 'let rows') }],
  ])('is missed when it is %s', (_, after) => {
    expect(findUnfixed(prints, edits(FIXED, after))).toEqual({
      path: 'rates.ts',
      side: 'old',
      line: 2,
      endLine: 2,
    });
  });

  test.each([
    [
      'reformatted',
      { 'rates.ts': rates('  if (!region ||\n region.length > 8) {\n throw new Error("Bad region")\n}\n') },
    ],
    ['renamed', { 'rates.ts': rates(GUARD).replaceAll('region', 'area').replace('Bad area', 'Bad region') }],
    ['moved down', { 'rates.ts': rates().replace('  return', `${GUARD}  return`) }],
    ['moved out and renamed', { ...PLAIN, 'check.ts': GUARD.replace('region || region', 'code || code') }],
    ['rewritten', { 'rates.ts': rates('  assertKnown(REGIONS, region, "Unknown", { strict: true });\n') }],
    ['adjusted', { 'rates.ts': rates(GUARD.replace('8', '12')) }],
    ['deleted with its function', { 'rates.ts': 'export {};' }],
    ['deleted with its file', {}],
  ])('is not missed when it is %s', (_, after) => {
    expect(findUnfixed(prints, edits(FIXED, after))).toBeUndefined();
  });

  test('is missed when its hunk also adds code further off', () => {
    const [head, kept, ...rest] = rates().split('\n');
    const added = '  log.debug(rows.length, Date.now() - started, day);';
    const lines = [
      { kind: 'context' as const, text: head, oldLine: 1, newLine: 1 },
      { kind: 'removed' as const, text: GUARD.trimEnd(), oldLine: 2 },
      { kind: 'context' as const, text: kept, oldLine: 3, newLine: 2 },
      { kind: 'added' as const, text: added, newLine: 3 },
    ];
    const [{ file }] = edits(FIXED, { 'rates.ts': [head, kept, added, ...rest].join('\n') });
    const hunks = [{ oldStart: 1, oldCount: 3, newStart: 1, newCount: 3, lines }];

    expect(findUnfixed(prints, editsOf([{ ...file, hunks }]))).toMatchObject({ side: 'old', line: 2 });
  });

  test('of one operator is missed when the old one comes back', () => {
    const fixed = { 'rates.ts': rates('', '<=') };
    expect(findUnfixed(fixPrints(edits(PLAIN, fixed)), edits(fixed, PLAIN))).toMatchObject({ line: 3 });
  });

  test.each([
    ['a comment', 'a.ts', 'run();', '// Runs it.\nrun();'],
    ['an import', 'a.py', 'run(a, b, c)', 'from shop.tax import rates\nrun(a, b, c)'],
    [
      'a docstring',
      'a.py',
      'def run(a):\n  pass',
      'def run(a):\n  """Runs.\n  It is safe to call twice.\n  """\n  pass',
    ],
  ])('that adds only %s guards nothing', (_, path, before, after) => {
    expect(fixPrints(edits({ [path]: before }, { [path]: after }))).toEqual([]);
  });
});
