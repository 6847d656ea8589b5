import type { Exploration } from '@precedent/api/browser';
import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../api/client.js';
import { Button, Dialog, DialogActions, Field, TextInput, toast, toastError } from '../ui/index.js';
import { newExplorationId } from './use-exploration.js';

/** The link is to a copy, so it shows this view however its sender goes on. */
export function ShareButton({ view }: { view: Exploration }): ReactNode {
  const share = useAction('PUT /explorations/{id}', { onError: toastError });
  const link = `${location.origin}${location.pathname}?view=${share.data?.id ?? ''}`;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      toast('Link copied');
      share.reset();
    } catch {
      toast('This browser allows no copying here. Select the link and copy it.');
    }
  };
  return (
    <>
      <Button icon={Link2} onClick={() => share.mutate({ ...view, id: newExplorationId() })}>
        Share view
      </Button>
      {share.data && (
        <Dialog title="Share this view" onClose={share.reset}>
          <Field
            label="Link"
            hint={`For anybody who may see this review, until ${new Date(share.data.expiresAt).toLocaleDateString('en', { dateStyle: 'medium' })} or until the cache is cleared.`}
          >
            <TextInput readOnly data-autofocus value={link} onFocus={({ target }) => target.select()} />
          </Field>
          <DialogActions>
            <Button variant="primary" onClick={() => void copy()}>
              Copy link
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
