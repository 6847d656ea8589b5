import type { ReactNode } from 'react';
import { Button, Dialog, DialogActions, Refusal } from '../../ui/index.js';
import styles from '../Memory.module.css';

interface FormDialogProps {
  title: string;
  /** The label of the button that submits it. */
  verb: string;
  /** Then Cancel has the focus, so that a stray Enter does no harm. */
  isDangerous?: boolean;
  request: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({
  title,
  verb,
  isDangerous,
  request,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div className={styles.form}>
          {children}
          <Refusal error={request.error} />
        </div>
        <DialogActions>
          <Button data-autofocus={isDangerous} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant={isDangerous ? 'danger' : 'primary'} busy={request.isPending}>
            {verb}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
