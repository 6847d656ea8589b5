import type { ListedReview } from '@precedent/contracts';
import { Bookmark, Columns2, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { SeverityCounts } from '../review/findings/SeverityMark.js';
import { Shortfall, StandingIcon } from '../review/StandingMark.js';
import { titleOf } from '../review/title.js';
import { Badge, ListRow, plural, Text, Time } from '../ui/index.js';
import styles from './Reviews.module.css';

export function ReviewRow({ review, showScope }: { review: ListedReview; showScope: boolean }): ReactNode {
  const { id, comparisonId, pr, citing, withheld } = review;
  const href = comparisonId
    ? `/comparisons/${encodeURIComponent(comparisonId)}`
    : `/reviews/${encodeURIComponent(id)}`;
  const facts = [
    showScope && review.scope,
    pr !== undefined && `#${pr}`,
    plural(review.files, 'file'),
    review.verdict,
  ];
  return (
    <ListRow href={href} className={styles.row}>
      <StandingIcon review={review} />
      <span className={styles.title}>
        <strong className="truncate">
          <Text>{titleOf(review)}</Text>
        </strong>
        {comparisonId && <Badge icon={Columns2}>Side by side</Badge>}
        <Shortfall review={review} />
      </span>
      <span className={styles.facts}>
        <Text>{facts.filter(Boolean).join(' · ')}</Text>
      </span>
      <span className={styles.badges}>
        {citing > 0 && (
          <Badge tone="memory" icon={Bookmark}>
            {citing} from memory
          </Badge>
        )}
        {withheld > 0 && <Badge icon={EyeOff}>{withheld} withheld</Badge>}
        <SeverityCounts findings={review.findings} />
      </span>
      <span className={styles.time}>
        <Time at={review.createdAt} />
      </span>
    </ListRow>
  );
}
