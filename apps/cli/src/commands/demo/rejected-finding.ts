import { digest, EXPORT_FORMAT, ExportRow, shelfOf } from '@precedent/contracts';

const FINDING = {
  id: 'sample',
  path: 'scripts/count-express.ts',
  category: 'maintainability',
  source: 'check',
  title: 'Log through the logger',
  impact: 'console.log goes round the logger.',
  fix: 'Call `logger.info(message, fields)`.',
  quote: 'console.log(`${row.count} express orders`);',
  codeHash: 'sample',
  citedMemoryIds: [],
};

/** The team's verdict on an earlier review of `express-checkout`. With no model, a rejection holds only on its own code. */
export function rejectedFinding(): ExportRow {
  const [by, at] = ['platform-maintainer', '2026-06-30T12:00:00.000Z'];
  const { title, impact, fix, path, quote, codeHash } = FINDING;
  return ExportRow.parse({
    ...{
      format: EXPORT_FORMAT,
      id: `${shelfOf('rejection')}-${digest(['sample', path], 16)}`,
      kind: 'rejection',
    },
    ...{ title, text: `${impact}\n${fix}`, path, code: quote, by, createdAt: at, evidence: [{ by, at }] },
    ...{ status: 'active', distilled: true, lessons: [], objections: [], wordedFrom: [] },
    reason: 'A person runs this script at a terminal, and reads what it prints.',
    reach: 'once',
    verdict: { reviewId: 'sample', finding: FINDING, codeHashes: [codeHash] },
    history: [{ at, action: 'added', by: 'sample', reason: 'Written for the sample.' }],
  });
}
