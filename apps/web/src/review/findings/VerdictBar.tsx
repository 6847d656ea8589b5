import type { Finding, GivenVerdict, Reach } from '@precedent/contracts';
import { Check, Undo2, X } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { statusOf } from '../../api/api-error.js';
import { refresh, useAction } from '../../api/client.js';
import { useMay } from '../../shell/index.js';
import {
  Badge,
  Button,
  plural,
  Prose,
  Refusal,
  Select,
  Text,
  TextInput,
  Time,
  toast,
  useKeys,
} from '../../ui/index.js';
import styles from './Finding.module.css';
import { AFTER_A_VERDICT, useStandings } from './verdicts.js';

/** Where a finding stands and, for a reviewer, the way to change that. */
export function VerdictBar({ finding, hasKeys }: { finding: Finding; hasKeys: boolean }): ReactNode {
  const { id: findingId } = finding;
  const { scope, verdicts } = useStandings();
  const given = verdicts?.verdicts.find((verdict) => verdict.findingId === findingId);
  const mayJudge = useMay('reviewer', scope);
  const [isRejecting, setIsRejecting] = useState(false);
  const bar = useRef<HTMLDivElement>(null);
  // The control that had the focus is about to go.
  const settle = (): void => {
    if (bar.current?.contains(document.activeElement) || document.activeElement === document.body) {
      bar.current?.closest('article')?.focus({ preventScroll: true });
    }
    setIsRejecting(false);
  };
  const judge = useAction('POST /findings/{findingId}/verdict', {
    refreshes: AFTER_A_VERDICT,
    onSuccess({ notices, retired }) {
      settle();
      const lost =
        retired.length > 0
          ? [`That retired ${plural(retired.length, 'memory', 'memories')} that it cited.`]
          : [];
      if (notices.length + lost.length > 0) toast([...lost, ...notices].join(' '));
    },
    onError(error) {
      // A colleague was first, so their verdict takes the place of the buttons.
      if (statusOf(error) === 409) void refresh(...AFTER_A_VERDICT).then(settle);
    },
  });
  const undo = useAction('POST /memories/{id}/retire', { refreshes: AFTER_A_VERDICT, onSuccess: settle });
  const isBusy = judge.isPending || undo.isPending;
  const accept = (): void => {
    if (!isBusy && !given) judge.mutate({ findingId, verdict: 'accept', overrule: 'never' });
  };
  const reject = (): void => setIsRejecting(!given);
  const takeBack = (): void => {
    if (isBusy || !given) return;
    judge.reset();
    undo.mutate({ scope: given.scope, id: given.memoryId, why: 'The verdict was taken back.' });
  };

  if (!given && !mayJudge && !judge.error) return null;
  return (
    <div ref={bar} className={styles.verdict}>
      {mayJudge && hasKeys && <VerdictKeys accept={accept} reject={reject} undo={takeBack} />}
      {given && <Given verdict={given} />}
      {given && mayJudge && (
        <Button small variant="ghost" icon={Undo2} busy={isBusy} onClick={takeBack}>
          Undo
        </Button>
      )}
      {!given && mayJudge && !isRejecting && (
        <>
          <Button small icon={Check} busy={isBusy} onClick={accept}>
            Accept
          </Button>
          <Button small icon={X} disabled={isBusy} onClick={reject}>
            Reject
          </Button>
        </>
      )}
      {!given && mayJudge && isRejecting && (
        <ReasonForm
          isBusy={isBusy}
          hasReach={finding.category !== 'security'}
          onCancel={settle}
          onSubmit={(reason, reach) =>
            judge.mutate({ findingId, verdict: 'reject', reason, reach, overrule: 'never' })
          }
        />
      )}
      <Refusal error={(given && undo.error) ?? judge.error} />
    </div>
  );
}

export function VerdictKeys({
  accept,
  reject,
  undo,
}: Record<'accept' | 'reject' | 'undo', () => void>): ReactNode {
  useKeys([
    { keys: 'a', does: 'Accept the finding', run: accept },
    { keys: 'r', does: 'Reject the finding', run: reject },
    { keys: 'u', does: 'Undo its verdict', run: undo },
  ]);
  return null;
}

const HOLDS: Record<Reach, string> = { once: 'holds for this code', kind: 'holds for suggestions like it' };

function Given({ verdict: { verdict, reason, reach, by, at } }: { verdict: GivenVerdict }): ReactNode {
  return (
    <>
      {verdict === 'accept' ? (
        <Badge tone="green" icon={Check}>
          Accepted
        </Badge>
      ) : (
        <Badge icon={X}>Rejected</Badge>
      )}
      <p>
        {reason && (
          <>
            “<Prose>{reason}</Prose>”{' '}
          </>
        )}
        <span className="muted">
          {by && <Text>{`${by} · `}</Text>}
          <Time at={at} />
          {verdict === 'reject' && reach && ` · ${HOLDS[reach]}`}
        </span>
      </p>
    </>
  );
}

const REACHES = [
  { value: 'implied', label: 'Holds as far as the reason does' },
  { value: 'once', label: 'Holds only for this code' },
  { value: 'kind', label: 'Holds for suggestions like it' },
] as const;

interface ReasonProps {
  isBusy: boolean;
  /** A security finding is rejected on its own code alone, so there is nothing to choose. */
  hasReach: boolean;
  onSubmit: (reason: string, reach: Reach | undefined) => void;
  onCancel: () => void;
}

function ReasonForm({ isBusy, hasReach, onSubmit, onCancel }: ReasonProps): ReactNode {
  const [reason, setReason] = useState('');
  const [reach, setReach] = useState<(typeof REACHES)[number]['value']>('implied');
  return (
    <form
      className={styles.reason}
      onKeyDown={({ key }) => {
        if (key === 'Escape') onCancel();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(reason.trim(), reach === 'implied' ? undefined : reach);
      }}
    >
      <TextInput
        autoFocus
        maxLength={500}
        aria-label="Reason"
        placeholder="Why not? One line, which later reviews will remember"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      {hasReach && (
        <Select
          aria-label="How far the rejection holds"
          value={reach}
          options={REACHES}
          onChange={setReach}
        />
      )}
      <Button type="submit" variant="primary" busy={isBusy} disabled={reason.trim() === ''}>
        Reject
      </Button>
      <Button variant="ghost" onClick={onCancel}>
        Cancel
      </Button>
    </form>
  );
}
