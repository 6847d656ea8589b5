import type { Review } from '@precedent/contracts';
import { Bookmark, BookmarkX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { SeverityCounts } from '../review/findings/SeverityMark.js';
import { Problems } from '../review/Overview.js';
import { VerdictLine } from '../review/VerdictLine.js';
import { count, dollars, duration, plural } from '../ui/index.js';
import styles from './Comparison.module.css';

export type Side = 'without' | 'with';

export const SIDE_NAMES: Record<Side, string> = { without: 'Without memory', with: 'With memory' };

export function HalfName({ side }: { side: Side }): ReactNode {
  return (
    <strong className={styles.halfName} data-side={side}>
      {side === 'with' ? <Bookmark aria-hidden /> : <BookmarkX aria-hidden />}
      {SIDE_NAMES[side]}
    </strong>
  );
}

/** The head of one column, which stays in view. */
export function HalfHead({ side, review }: { side: Side; review: Review }): ReactNode {
  return (
    <div className={styles.head} data-side={side}>
      <HalfName side={side} />
      <span>
        <SeverityCounts findings={review.findings} />
      </span>
    </div>
  );
}

export function HalfSummary({ side, review }: { side: Side; review: Review }): ReactNode {
  const { id, findings, usage, timingsMs, model } = review;
  const { reused, units } = usage.reuse;
  const facts = [
    plural(findings.length, 'finding'),
    timingsMs.total !== undefined && duration(timingsMs.total),
    model !== null && `cost ${dollars(usage.costUsd)}`,
    // Or the half that was reviewed before would seem the cheaper for its memory.
    reused > 0 && `${count(reused)} of ${plural(units, 'unit')} from the cache`,
  ];
  return (
    <div className={styles.summary} data-side={side}>
      <span className={styles.sideLabel}>{SIDE_NAMES[side]}</span>
      <VerdictLine review={review} />
      <p className={styles.summaryFacts}>
        {facts.filter(Boolean).join(' · ')} ·{' '}
        <Link href={`/reviews/${encodeURIComponent(id)}`} aria-label={`Open the review ${side} memory`}>
          Open the review
        </Link>
      </p>
      <Problems review={review} />
    </div>
  );
}
