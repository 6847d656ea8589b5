import type { DayFigures } from '@precedent/api/browser';
import { ChartLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/client.js';
import { useScope } from '../shell/index.js';
import {
  Callout,
  count,
  Empty,
  Loaded,
  PageBody,
  PageHeader,
  plural,
  Segmented,
  useNow,
  useParam,
} from '../ui/index.js';
import { FiguresTable } from './FiguresTable.js';
import styles from './Insights.module.css';
import { MeasureCard } from './MeasureCard.js';
import { ENOUGH, MEASURES } from './measures.js';
import { isQuiet, MONTH, type Period, PERIODS, rangeOf, spanOf, split } from './periods.js';

const LAYOUTS = [
  { value: '', label: 'Plots' },
  { value: 'table', label: 'Table' },
];

export function InsightsPage(): ReactNode {
  const { scope } = useScope();
  const [days, setDays] = useParam('days');
  const [layout, setLayout] = useParam('as');
  const period = PERIODS.find((one) => String(one.days) === days) ?? MONTH;
  const insights = useApi('GET /insights', { scope, ...rangeOf(period, useNow(60_000)) });
  return (
    <>
      <PageHeader
        title="Insights"
        actions={
          <>
            <Segmented
              label="Period"
              value={String(period.days)}
              options={PERIODS.map((one) => ({ value: String(one.days), label: one.label }))}
              onChange={setDays}
            />
            <Segmented
              label="Show as"
              value={layout === 'table' ? layout : ''}
              options={LAYOUTS}
              onChange={setLayout}
            />
          </>
        }
      />
      <Loaded query={insights}>
        {(data) => <Figures days={data.days} period={period} asTable={layout === 'table'} />}
      </Loaded>
    </>
  );
}

function Figures({
  days,
  period,
  asTable,
}: {
  days: DayFigures[];
  period: Period;
  asTable: boolean;
}): ReactNode {
  const [at, setAt] = useState<number>();
  const { buckets, now, before } = split(days, period);
  if (isQuiet(now) && isQuiet(before))
    return (
      <Empty icon={ChartLine} title={`No reviews in the last ${period.label}`}>
        Plots appear once changes are reviewed, and say more once people accept and reject findings.
      </Empty>
    );
  return (
    <PageBody>
      <p className={styles.summary}>
        <strong>{plural(now.reviews, 'review')}</strong> raised{' '}
        <strong>{plural(now.findings, 'finding')}</strong>, and <strong>{count(now.citing)}</strong> of those
        cited the team’s memory. {spanOf(now)}, by{' '}
        {period.step === 1 ? 'day' : period.step === 7 ? 'week' : 'fortnight'} in UTC, with today not yet
        over.
      </p>
      {now.reviews < ENOUGH && (
        <Callout>That is too few reviews to show a trend. Read these figures as counts.</Callout>
      )}
      {now.unpriced > 0 && (
        <Callout tone="amber">
          Spend leaves out {plural(now.unpriced, 'review')} by a model whose price is not known.
        </Callout>
      )}
      {asTable ? (
        <FiguresTable {...{ buckets, now, before }} />
      ) : (
        <div className={styles.cards}>
          {MEASURES.map((measure) => (
            <MeasureCard key={measure.name} {...{ measure, buckets, now, before, at }} onPoint={setAt} />
          ))}
        </div>
      )}
    </PageBody>
  );
}
