import type { Comparison } from '@precedent/api/browser';
import { Columns2, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../api/client.js';
import { ReviewHeader } from '../review/ReviewHeader.js';
import { Stages } from '../reviews/live/Stages.js';
import { useProgress } from '../reviews/live/use-progress.js';
import { useStart } from '../reviews/start/use-start.js';
import { useMay } from '../shell/index.js';
import { Badge, Button, Loaded, PageHeader, toastError } from '../ui/index.js';
import styles from './Comparison.module.css';
import { HalfName } from './Halves.js';
import { SideBySide } from './SideBySide.js';

/** Both reviews' stages while they run, and then what memory changed. */
export function ComparisonPage({ id }: { id: string }): ReactNode {
  const without = useProgress(`${id}-without`);
  const remembering = useProgress(`${id}-with`);
  const halves = [without, remembering];
  const hasEnded = halves.every(({ state }) => state === 'ended');
  const comparison = useApi(
    'GET /comparisons/{id}',
    { id },
    { enabled: hasEnded, refetchOnWindowFocus: false },
  );
  const isLive = halves.some(
    ({ state, stages }) => stages.length > 0 || (state !== 'opening' && state !== 'ended'),
  );

  if (comparison.data) return <Finished comparison={comparison.data} />;
  if (!isLive || comparison.isError) {
    return (
      <>
        {comparison.isError && <PageHeader title="Side by side" />}
        <Loaded query={comparison}>{() => null}</Loaded>
      </>
    );
  }
  return (
    <div className={styles.live}>
      <PageHeader
        title={halves.some(({ failure }) => failure) ? 'The comparison did not run' : 'Reviewing it twice…'}
      />
      <div className={styles.page}>
        <div className={styles.columns}>
          <div className={styles.running}>
            <HalfName side="without" />
            <Stages progress={without} withoutMemory />
          </div>
          <div className={styles.running}>
            <HalfName side="with" />
            <Stages progress={remembering} />
          </div>
        </div>
      </div>
    </div>
  );
}

function Finished({ comparison }: { comparison: Comparison }): ReactNode {
  const { id, depth, files } = comparison.with;
  const change = useApi(
    'GET /reviews/{id}/diff',
    { id },
    { enabled: files.length > 0, staleTime: 'static' },
  ).data;
  const mayRun = useMay('reviewer', comparison.with.scope) && change?.canRunAgain === true;
  const { compare } = useStart(toastError);
  const again = (
    <Button
      icon={RotateCw}
      busy={compare.isPending}
      onClick={() => compare.mutate({ from: { kind: 'review', reviewId: id }, depth })}
    >
      Compare again
    </Button>
  );
  return (
    <>
      <ReviewHeader
        review={comparison.with}
        change={change}
        kind={<Badge icon={Columns2}>Side by side</Badge>}
        actions={mayRun && again}
      />
      <SideBySide comparison={comparison} />
    </>
  );
}
