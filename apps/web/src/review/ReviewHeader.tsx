import type { Review, ReviewDiff } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { spellHidden } from '../code/hidden-characters.js';
import { Badge, ExternalLink, Text, Time, useTitle } from '../ui/index.js';
import styles from './Review.module.css';
import { Shortfall } from './StandingMark.js';
import { titleOf } from './title.js';

interface Props {
  review: Review;
  change: ReviewDiff | undefined;
  /** Goes before the title. */
  kind?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function ReviewHeader({ review, change, kind, actions, children }: Props): ReactNode {
  const { scope, model, depth, pull } = review;
  useTitle(spellHidden(titleOf(review)));
  return (
    <header className={styles.header}>
      <div className={styles.heading}>
        <div className={styles.title}>
          {kind}
          <h1>
            <Text>{titleOf(review)}</Text>
          </h1>
          <Shortfall review={review} />
          {change?.usedMemory === false && <Badge>Without memory</Badge>}
        </div>
        <p className={styles.facts}>
          <span>
            <Text>{scope}</Text>
          </span>
          {pull && (
            <span>
              <ExternalLink href={change?.url}>#{pull.ref.number}</ExternalLink>
            </span>
          )}
          {change?.head && (
            <span>
              <code>
                {[change.base, change.head].flatMap((commit) => commit?.slice(0, 7) ?? []).join('..')}
              </code>
            </span>
          )}
          {model !== null && (
            <span>
              {model}, {depth}
            </span>
          )}
          <span>
            <Time at={review.createdAt} />
          </span>
        </p>
        <div className={styles.actions}>{actions}</div>
      </div>
      {children}
    </header>
  );
}
