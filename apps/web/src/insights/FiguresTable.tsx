import type { ReactNode } from 'react';
import { count } from '../ui/index.js';
import styles from './Insights.module.css';
import { MEASURES } from './measures.js';
import { type Bucket, isQuiet, spanOf } from './periods.js';

export function FiguresTable({
  buckets,
  now,
  before,
}: {
  buckets: readonly Bucket[];
  now: Bucket;
  before: Bucket;
}): ReactNode {
  const row = (label: string, bucket: Bucket): ReactNode => (
    <tr key={label}>
      <th scope="row">{label}</th>
      <td>{count(bucket.reviews)}</td>
      <td>{count(bucket.findings)}</td>
      <td>{count(bucket.citing)}</td>
      {MEASURES.map(({ name, read }) => (
        <td key={name}>{read(bucket).text}</td>
      ))}
    </tr>
  );
  return (
    <div role="region" aria-label="Figures" tabIndex={0} className={styles.table}>
      <table>
        <caption>Newest first. Days on which nothing happened are left out.</caption>
        <thead>
          <tr>
            {['When', 'Reviews', 'Findings', 'Citing memory', ...MEASURES.map(({ name }) => name)].map(
              (name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {buckets
            .filter((bucket) => !isQuiet(bucket))
            .reverse()
            .map((bucket) => row(spanOf(bucket), bucket))}
        </tbody>
        <tfoot>
          {row('This period', now)}
          {row('The period before', before)}
        </tfoot>
      </table>
    </div>
  );
}
