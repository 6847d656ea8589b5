import type { Memory } from '@precedent/contracts';
import { type ReactNode, useState } from 'react';
import { queryClient, refresh, useAction } from '../../api/client.js';
import { Field, Prose, TextInput, toast } from '../../ui/index.js';
import { SHOWS_MEMORY } from '../routes.js';
import { FormDialog } from './FormDialog.js';

export interface MemoryDialogProps {
  memory: Memory;
  onClose: () => void;
}

/** Closes the dialog and says what was done, with anything that the server has to add. */
export function finish(
  said: string,
  onClose: () => void,
): { refreshes: typeof SHOWS_MEMORY; onSuccess: (answer: { notices: string[] }) => void } {
  return {
    refreshes: SHOWS_MEMORY,
    onSuccess({ notices }) {
      onClose();
      toast([said, ...notices].join(' '));
    },
  };
}

export function RetireDialog({ memory: { scope, id, kind, check }, onClose }: MemoryDialogProps): ReactNode {
  const [why, setWhy] = useState('');
  const retire = useAction('POST /memories/{id}/retire', finish('Retired.', onClose));
  return (
    <FormDialog
      title="Retire this memory"
      verb="Retire"
      request={retire}
      onClose={onClose}
      onSubmit={() => retire.mutate({ scope, id, why: why.trim() || undefined })}
    >
      <p>
        {kind === 'rejection' ? 'Reviews may raise this again' : 'Reviews stop using it'}
        {check?.status === 'active' && ', and its check stops'}. It stays here, and can be restored.
      </p>
      <Field label="Why" hint="Optional. It goes in the history.">
        <TextInput
          data-autofocus
          maxLength={2000}
          value={why}
          onChange={({ target }) => setWhy(target.value)}
        />
      </Field>
    </FormDialog>
  );
}

export function ShareDialog({ memory: { scope, id }, onClose }: MemoryDialogProps): ReactNode {
  const share = useAction('POST /memories/{id}/share', finish('Shared.', onClose));
  return (
    <FormDialog
      title="Share this memory"
      verb="Share"
      request={share}
      onClose={onClose}
      onSubmit={() => share.mutate({ scope, id, shared: true })}
    >
      <p>
        Reviews in the organisation’s other repositories will recall and cite it. A private repository’s
        memory never reaches a public one.
      </p>
    </FormDialog>
  );
}

export function ForgetDialog({
  memory,
  onClose,
  onForgotten,
}: MemoryDialogProps & { onForgotten: (others: number) => void }): ReactNode {
  const { scope, id, title } = memory;
  const forget = useAction('DELETE /memories/{id}', {
    onSuccess({ alsoForgotten }) {
      onForgotten(alsoForgotten.length);
      // A query keeps its last answer when the next one fails, so the page would go on showing these words.
      queryClient.removeQueries({ queryKey: ['GET /memories/{id}'] });
      void refresh(...SHOWS_MEMORY, 'GET /reviews/{id}', 'GET /comparisons/{id}');
    },
  });
  return (
    <FormDialog
      title="Forget this memory?"
      verb="Forget for good"
      isDangerous
      request={forget}
      onClose={onClose}
      onSubmit={() => forget.mutate({ scope, id })}
    >
      <p>
        <strong>
          <Prose>{title}</Prose>
        </strong>
      </p>
      <p>
        This erases it, its history and the lessons that a model worded from it, and blanks it in past
        reviews. It cannot be undone. To only stop using it, retire it.
      </p>
    </FormDialog>
  );
}
