import { FileCoverage, Finding, Review, Severity } from '@precedent/contracts';
import { counter, durations } from '@precedent/telemetry';

const countReview = counter('precedent_reviews_total', 'Reviews that ended, by status.', ['status']);
const timeStage = durations(
  'precedent_review_stage_seconds',
  'The time of each stage of a review. The stage `total` is the whole review.',
  ['stage'],
);
const countFiles = counter('precedent_review_files_total', 'Changed files, by what became of them.', [
  'status',
]);
const countUnits = counter(
  'precedent_review_units_total',
  'Units that a model was asked about: reused from the cache, read where they differ, or read whole.',
  ['reading'],
);
const countFinding = counter(
  'precedent_findings_total',
  'Findings raised, and whether each cites a memory.',
  ['severity', 'source', 'cites'],
);
const countWithheld = counter('precedent_findings_withheld_total', 'Findings that were withheld.', []);

export function expectReviews(): void {
  countReview.expect({ status: [...Review.shape.status.options, 'superseded'] });
  countFiles.expect({ status: FileCoverage.shape.status.options });
  countUnits.expect({ reading: ['reused', 'near', 'whole'] });
  countFinding.expect({
    severity: Severity.options,
    source: Finding.shape.source.options,
    cites: ['yes', 'no'],
  });
  countWithheld.expect({});
}

/** @param wasSuperseded A newer push ended it, which is no failure to whoever is on call. */
export function measureReview(review: Review, wasSuperseded: boolean): void {
  // As in every other figure, the halves of a comparison count only as spend.
  if (review.comparisonId) return;
  countReview({ status: wasSuperseded ? 'superseded' : review.status });
  if (wasSuperseded) return;
  for (const [stage, ms] of Object.entries(review.timingsMs)) timeStage({ stage }, ms / 1000);
  for (const { status } of review.files) countFiles({ status });
  const { units, reused, near } = review.usage.reuse;
  countUnits({ reading: 'reused' }, reused);
  countUnits({ reading: 'near' }, near);
  countUnits({ reading: 'whole' }, units - reused - near);
  for (const { severity, source, citations } of review.findings) {
    countFinding({ severity, source, cites: citations.length > 0 ? 'yes' : 'no' });
  }
  countWithheld({}, review.withheld.length);
}
