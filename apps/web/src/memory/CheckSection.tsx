import type { Check, Memory } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/client.js';
import { useMay } from '../shell/index.js';
import { Badge, Code, plural, Prose, toastError } from '../ui/index.js';
import styles from './Memory.module.css';
import { SHOWS_MEMORY } from './routes.js';

const STANDINGS: Record<Check['status'], string> = {
  active: 'On',
  disabled: 'Off',
  waiting: 'Not yet tried',
  refused: 'Refused',
};
const SOURCES: Record<Check['source'], string> = {
  model: 'A model wrote it.',
  person: 'A person answers for it.',
  row: 'It was imported.',
};

export function CheckSection({ memory, isOwn }: { memory: Memory; isOwn: boolean }): ReactNode {
  const { scope, id, status, check } = memory;
  const maySwitch = useMay('reviewer', scope) && isOwn && status === 'active';
  const flip = useAction('POST /memories/{id}/check/switch', {
    refreshes: SHOWS_MEMORY,
    onError: toastError,
  });
  if (!check) return null;
  const isOn = check.status === 'active' && status === 'active';
  return (
    <div className={styles.section}>
      <div className={styles.badges}>
        <h3>Compiled check</h3>
        <Badge tone={isOn ? 'green' : 'neutral'}>
          {status === 'active' ? STANDINGS[check.status] : 'Stopped with its lesson'}
        </Badge>
        {maySwitch && (
          <button
            type="button"
            role="switch"
            aria-label="Run this check in reviews"
            aria-checked={isOn}
            aria-busy={flip.isPending}
            className={styles.switch}
            onClick={() => {
              if (!flip.isPending) flip.mutate({ scope, id, on: !isOn });
            }}
          />
        )}
      </div>
      <p className="muted">
        {isOn && 'It runs on changed lines, with no model. '}
        {SOURCES[check.source]} {!isOn && <Prose>{check.reason}</Prose>}
        {check.objections.length > 0 &&
          ` The team rejected its last ${plural(check.objections.length, 'finding')}.`}
      </p>
      <Code code={check.rule} path="check.yml" />
    </div>
  );
}
