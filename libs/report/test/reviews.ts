import type { Finding, Review } from '@precedent/contracts';

export function aFinding(overrides: Partial<Finding> = {}): Finding {
  return {
    id: '3f9a1c07d2e4',
    path: 'src/cart.ts',
    line: 10,
    endLine: 10,
    side: 'new',
    inDiff: true,
    severity: 'major',
    category: 'correctness',
    title: 'The loop reads one item past the end',
    impact:
      '`items[items.length]` is undefined, so `total()` throws for every cart, and checkout fails with it.',
    fix: 'Stop before `items.length`, as `count()` does.',
    ambiguous: false,
    source: 'model',
    citations: [],
    excerpt: [
      { line: 9, text: '  let sum = 0;', changed: false },
      { line: 10, text: '  for (let i = 0; i <= items.length; i++) {', changed: true },
      { line: 11, text: '    sum += items[i].price;', changed: true },
    ],
    ...overrides,
  };
}

export function aReview(overrides: Partial<Review> = {}): Review {
  return {
    id: 'review-1',
    scope: 'example.com/shop/cart',
    title: 'Add up the cart',
    createdAt: '2026-01-05T10:00:00.000Z',
    status: 'complete',
    model: 'test-model',
    depth: 'thorough',
    verdict: 'One line of advice.',
    problems: [],
    notices: [],
    questions: [],
    findings: [],
    withheld: [],
    precedents: [],
    files: [{ path: 'src/cart.ts', status: 'reviewed' }],
    impact: { nodes: [], edges: [] },
    usage: {
      reuse: { units: 0, reused: 0, near: 0 },
      modelCalls: 3,
      inputTokens: 18_400,
      outputTokens: 912,
      cacheReadTokens: 12_000,
      costUsd: 0.0421,
    },
    timingsMs: { total: 14_230 },
    ...overrides,
  };
}

export const messageSecret = aFinding({
  id: '77b0e5a1c9f3',
  path: '',
  line: 0,
  endLine: 0,
  inDiff: false,
  severity: 'blocker',
  category: 'security',
  source: 'secret',
  title: 'A commit message holds a GitHub token',
  impact: 'Anyone who can read the history can use it.',
  fix: 'Revoke the token, then reword the commit.',
  excerpt: [],
});

/** Has something in every section. */
export function aFullReview(): Review {
  const cited = { memoryId: 'm1', label: 'Loop with for-of', url: 'https://example.com/shop/cart/pull/12' };
  return aReview({
    status: 'partial',
    verdict: 'Fix the blocker before merging.',
    findings: [
      aFinding({ suggestion: '  for (let i = 0; i < items.length; i++) {', citations: [cited] }),
      aFinding({
        id: 'c41d88e20b6a',
        path: 'src/pay.py',
        line: 4,
        endLine: 4,
        side: 'old',
        severity: 'minor',
        ambiguous: true,
        title: 'Refunds are no longer logged',
        impact: 'Support cannot trace a refund, unless the caller logs it.',
        fix: '',
        excerpt: [{ line: 4, text: '    log.info("refund %s", order.id)', changed: true }],
      }),
      messageSecret,
    ],
    questions: ['Is a price in cents or in whole units?'],
    withheld: [
      {
        title: 'Prices should be decimals',
        reason: 'The team rejected this: prices are whole cents.',
        findingId: '90aa41f7be02',
        path: 'src/cart.ts',
        line: 11,
      },
    ],
    precedents: [
      { ...cited, kind: 'thread', paths: ['src/cart.ts'] },
      { memoryId: 'm2', label: 'Round once, at the end', kind: 'rule', paths: ['src/cart.ts', 'src/pay.py'] },
    ],
    files: [
      { path: 'src/cart.ts', status: 'reviewed' },
      { path: 'src/pay.py', status: 'reviewed' },
      { path: 'package-lock.json', status: 'skipped', reason: 'lock file' },
      { path: 'src/tax.ts', status: 'failed', reason: 'the budget ran out' },
    ],
    notices: ['Memory was searched by keyword only.'],
    problems: ['The budget ran out with 1 file left.'],
  });
}

/** The same text in every field that a change, a model or an import can write. */
export function aReviewSaying(text: string): Review {
  const citation = { memoryId: text, label: text, url: `javascript:${text}` };
  const path = `a${text}`;
  return aReview({
    title: text,
    scope: text,
    model: text,
    verdict: text,
    problems: [text],
    notices: [text],
    questions: [text],
    findings: [
      aFinding({
        path,
        title: text,
        impact: text,
        fix: text,
        suggestion: text,
        citations: [citation],
        excerpt: [{ line: 10, text: text.replaceAll('\n', ''), changed: true }],
      }),
    ],
    withheld: [{ title: text, reason: text, findingId: 'f', path, line: 1 }],
    precedents: [{ ...citation, memoryId: 'other', kind: text, paths: [path] }],
    files: [{ path, status: 'skipped', reason: text }],
  });
}
