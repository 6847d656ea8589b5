import { Check, Circle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../../shell/index.js';
import { Callout, duration, Spinner, Text, useNow } from '../../ui/index.js';
import styles from './Stages.module.css';
import { stepsOf } from './steps.js';
import type { Progress } from './use-progress.js';

export function Stages({
  progress,
  withoutMemory,
}: {
  progress: Progress;
  withoutMemory?: boolean;
}): ReactNode {
  const { state, stages, failure } = progress;
  const { model } = useSession();
  const now = useNow(200);
  const skipped = [
    ...(model === null ? ['fingerprint', 'cache', 'model'] : []),
    ...(withoutMemory ? ['recall'] : []),
  ];
  const isOver = state === 'ended' || state === 'failed';
  const steps = stepsOf(stages, now, skipped).filter((step) => !isOver || step.state !== 'waiting');
  return (
    <div className={styles.stages}>
      <ol aria-label="Stages">
        {steps.map((step) => {
          const shown = step.state === 'active' && isOver ? (failure ? 'failed' : 'done') : step.state;
          return (
            <li key={step.stage} data-state={shown}>
              {
                {
                  done: <Check aria-hidden />,
                  active: <Spinner />,
                  waiting: <Circle aria-hidden />,
                  failed: <X aria-hidden />,
                }[shown]
              }
              <span className="truncate">
                <Text>{step.label}</Text>
              </span>
              {step.ms !== undefined && shown === step.state && (
                <span className={styles.time}>{duration(step.ms)}</span>
              )}
            </li>
          );
        })}
      </ol>
      <p role="status" className={stages.length > 0 ? 'sr-only' : 'muted'}>
        {!isOver && (stages.at(-1)?.detail ?? 'Waiting for its turn.')}
      </p>
      {state === 'reconnecting' && <Callout tone="amber">The server is not answering. Trying again.</Callout>}
      {failure && (
        <Callout tone="red">
          <strong>There will be no review.</strong> <Text>{failure}</Text>
        </Callout>
      )}
    </div>
  );
}
