import type { ReactNode } from 'react';
import { count } from '../ui/index.js';
import styles from './Impact.module.css';
import { Mark } from './Mark.js';
import { countRisks, type Risk, RISKS } from './model/graph.js';
import type { Layout } from './model/layout.js';

const MEANINGS: Record<Risk, string> = {
  red: 'affected and fragile',
  amber: 'changed or affected',
  green: 'uses nothing that changed',
  unrated: 'not traced',
};

export function Legend({ layout }: { layout: Layout }): ReactNode {
  const counts = countRisks(layout.cards.flatMap(({ files }) => files));
  return (
    <ul aria-label="Legend" className={styles.legend}>
      {RISKS.filter((risk) => risk !== 'unrated' || counts.unrated > 0).map((risk) => (
        <li key={risk}>
          <Mark shape={risk} />
          <strong>
            {count(counts[risk])} {risk}
          </strong>
          {MEANINGS[risk]}
        </li>
      ))}
      <li>
        <Mark shape="flag" />
        broke a team rule before
      </li>
    </ul>
  );
}
