import { ArrowDownRight, ArrowUpRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './Insights.module.css';
import { trendOf } from './measures.js';
import { type Bucket, spanOf } from './periods.js';
import { Plot } from './Plot.js';

type MeasureCardProps = ComponentProps<typeof Plot> & { now: Bucket; before: Bucket };

export function MeasureCard({ now, before, ...plot }: MeasureCardProps): ReactNode {
  const { measure, buckets, at } = plot;
  const trend = trendOf(measure, now, before);
  const pointed = at === undefined ? undefined : buckets[at];
  const hasDoubt = buckets.some((bucket) => measure.read(bucket).isUnsure);
  return (
    <section aria-label={measure.name} className={styles.card}>
      <h2>{measure.name}</h2>
      <p className="muted">{measure.means}</p>
      <p className={styles.headline}>
        <strong>{measure.read(now).text}</strong> <span className="muted">{measure.context(now)}</span>
      </p>
      <p className={styles.trend}>
        {trend.direction &&
          (trend.direction === 'up' ? <ArrowUpRight aria-hidden /> : <ArrowDownRight aria-hidden />)}
        {trend.text}
      </p>
      <Plot {...plot} />
      <p className={styles.readout}>
        {pointed ? (
          <>
            {spanOf(pointed)}: <strong>{measure.read(pointed).text}</strong>
          </>
        ) : (
          hasDoubt && `${measure.unit === 'share' ? 'Hollow' : 'Hatched or “?”'}: ${measure.doubt ?? ''}`
        )}
      </p>
    </section>
  );
}
