import type { DiffFile, FileCoverage, Finding, Review } from '@precedent/contracts';
import { type FileLayout, layOut } from './layout.js';

/** One file as the page shows it. Its path is empty for the commit message. */
export interface Sheet extends FileLayout {
  path: string;
  /** Absent for a file that did not change, and when the diff could not be read. */
  diff?: DiffFile;
  coverage?: FileCoverage;
  /** In the order that they are shown. */
  findings: Finding[];
}

/** Every file that changed or has a finding: those with findings first, then those that went unread. */
export function sheetsOf(review: Pick<Review, 'files' | 'findings'>, files: readonly DiffFile[]): Sheet[] {
  const diffs = new Map(files.map((file) => [file.path, file]));
  const coverages = new Map(review.files.map((file) => [file.path, file]));
  const findings = Map.groupBy(review.findings, ({ path }) => path);
  const sheets = [...new Set([...coverages.keys(), ...diffs.keys(), ...findings.keys()])].map(
    (path): Sheet => {
      const diff = diffs.get(path);
      const layout = layOut(diff ?? { hunks: [] }, findings.get(path) ?? []);
      const inline = layout.parts.flatMap((part) => (part.kind === 'finding' ? [part.finding] : []));
      return {
        ...layout,
        path,
        diff,
        coverage: coverages.get(path),
        findings: [...inline, ...layout.outside],
      };
    },
  );
  return sheets.sort((a, b) => rankOf(a) - rankOf(b));
}

function rankOf({ findings, coverage }: Sheet): number {
  const ranks = [
    findings.some(({ severity }) => severity === 'blocker'),
    findings.some(({ severity }) => severity === 'major'),
    findings.length > 0,
    coverage?.status === 'failed',
    coverage?.status !== 'skipped',
    true,
  ];
  return ranks.indexOf(true);
}
