import type { Answer } from '@precedent/api/browser';
import { Archive, ArchiveRestore, Check, Eraser, Pencil, Share2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/client.js';
import { useMay } from '../../shell/index.js';
import { Button, toast, toastError } from '../../ui/index.js';
import styles from '../Memory.module.css';
import { SHOWS_MEMORY } from '../routes.js';
import { isKeyOf, LESSON_KINDS } from '../words.js';
import { ForgetDialog, RetireDialog, ShareDialog } from './confirmations.js';
import { EditDialog } from './LessonDialogs.js';

export function Actions({
  memory,
  onForgotten,
}: {
  memory: Answer<'GET /memories/{id}'>;
  onForgotten: (others: number) => void;
}): ReactNode {
  const { scope, id, kind, status, shared } = memory;
  const [isReviewer, isOperator] = [useMay('reviewer', scope), useMay('operator', scope)];
  const [asking, ask] = useState<'edit' | 'retire' | 'share' | 'forget'>();
  const told = (text: string): Parameters<typeof useAction>[1] => ({
    refreshes: SHOWS_MEMORY,
    onSuccess: () => toast(text),
    onError: toastError,
  });
  const restore = useAction('POST /memories/{id}/restore', told('Restored. Reviews use it again.'));
  const approve = useAction('POST /memories/{id}/approve', told('Approved. Reviews use it from now on.'));
  const dismiss = useAction('POST /memories/{id}/dismiss', told('Dismissed.'));
  const share = useAction('POST /memories/{id}/share', told('No longer shared.'));
  if (!isReviewer) return null;
  const dialog = { memory, onClose: () => ask(undefined) };
  const isActive = status === 'active';
  return (
    <div className={styles.actions}>
      {isKeyOf(LESSON_KINDS, kind) && (
        <Button small icon={Pencil} onClick={() => ask('edit')}>
          Edit
        </Button>
      )}
      {status === 'proposed' ? (
        <>
          <Button small icon={Check} onClick={() => approve.mutate({ scope, id })}>
            Approve
          </Button>
          <Button small icon={X} onClick={() => dismiss.mutate({ scope, id })}>
            Dismiss
          </Button>
        </>
      ) : (
        <Button
          small
          icon={isActive ? Archive : ArchiveRestore}
          onClick={() => (isActive ? ask('retire') : restore.mutate({ scope, id }))}
        >
          {isActive ? 'Retire' : 'Restore'}
        </Button>
      )}
      {isOperator && (isActive || shared) && (
        <Button
          small
          icon={Share2}
          onClick={() => (shared ? share.mutate({ scope, id, shared: false }) : ask('share'))}
        >
          {shared ? 'Stop sharing' : 'Share'}
        </Button>
      )}
      {isOperator && (
        <Button small icon={Eraser} onClick={() => ask('forget')}>
          Forget
        </Button>
      )}
      {asking === 'edit' && <EditDialog {...dialog} />}
      {asking === 'retire' && <RetireDialog {...dialog} />}
      {asking === 'share' && <ShareDialog {...dialog} />}
      {asking === 'forget' && <ForgetDialog {...dialog} onForgotten={onForgotten} />}
    </div>
  );
}
