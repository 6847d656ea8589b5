import type { Review } from '@precedent/contracts';
import type { ReactNode } from 'react';
import styles from './Review.module.css';
import { StandingIcon } from './StandingMark.js';

export function VerdictLine({ review }: { review: Review }): ReactNode {
  return (
    <p className={styles.verdict}>
      <StandingIcon review={review} />
      {review.verdict}
    </p>
  );
}
