import type { LessonKind } from '@precedent/contracts';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../../api/client.js';
import { Field, Select, TextArea, TextInput, toast } from '../../ui/index.js';
import { pageOf, SHOWS_MEMORY } from '../routes.js';
import { LESSON_KINDS, optionsOf } from '../words.js';
import { finish, type MemoryDialogProps } from './confirmations.js';
import { FormDialog } from './FormDialog.js';

type Draft = Record<'text' | 'reason' | 'title' | 'path', string>;

const BLANK: Draft = { text: '', reason: '', title: '', path: '' };

export function AddDialog({ scope, onClose }: { scope: string; onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  const [kind, setKind] = useState<LessonKind>('rule');
  const [draft, setDraft] = useState(BLANK);
  const add = useAction('POST /memories', {
    refreshes: SHOWS_MEMORY,
    onSuccess({ memory, outcome, notices }) {
      onClose();
      toast([outcome === 'added' ? 'Added.' : 'Memory had this already.', ...notices].join(' '));
      navigate(pageOf(scope, memory.id));
    },
  });
  return (
    <FormDialog
      title="Add a lesson"
      verb="Add"
      request={add}
      onClose={onClose}
      onSubmit={() => add.mutate({ scope, kind, ...changes(BLANK, draft), text: draft.text })}
    >
      <Field label="Kind">
        <Select value={kind} options={optionsOf(LESSON_KINDS)} onChange={setKind} />
      </Field>
      <Fields
        draft={draft}
        onChange={setDraft}
        textLabel={kind === 'rejection' ? 'The suggestion that was turned down' : 'Lesson'}
      />
    </FormDialog>
  );
}

export function EditDialog({ memory, onClose }: MemoryDialogProps): ReactNode {
  const { scope, id, kind, text, reason = '', title, path = '', check } = memory;
  const isRejection = kind === 'rejection';
  const [before] = useState({
    text,
    reason,
    path,
    title: isRejection ? title.replace(/^Rejected: /, '') : title,
  });
  const [draft, setDraft] = useState(before);
  const edit = useAction('PATCH /memories/{id}', finish('Saved.', onClose));
  const submit = (): void => {
    const changed = changes(before, draft);
    if (Object.keys(changed).length === 0) onClose();
    else edit.mutate({ scope, id, ...changed });
  };
  return (
    <FormDialog title="Edit this lesson" verb="Save" request={edit} onClose={onClose} onSubmit={submit}>
      {/* A rejection's text is put together from its other fields, so it is not offered. */}
      <Fields draft={draft} onChange={setDraft} textLabel={isRejection ? undefined : 'Lesson'} />
      {check?.source === 'model' && (
        <p className="muted">A model wrote its check, which new words stop until the next distillation.</p>
      )}
    </FormDialog>
  );
}

function Fields({
  draft,
  onChange,
  textLabel,
}: {
  draft: Draft;
  onChange: (draft: Draft) => void;
  textLabel: string | undefined;
}): ReactNode {
  const bind = (
    name: keyof Draft,
  ): { value: string; onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void } => ({
    value: draft[name],
    onChange: ({ target }) => onChange({ ...draft, [name]: target.value }),
  });
  return (
    <>
      {textLabel && (
        <Field label={textLabel}>
          <TextArea required data-autofocus rows={3} {...bind('text')} />
        </Field>
      )}
      <Field label="Reason" hint="Why the team holds this. A finding that cites it can then say why.">
        <TextArea data-autofocus rows={2} {...bind('reason')} />
      </Field>
      <Field label="Title" hint="Left empty, it is the start of the lesson.">
        <TextInput {...bind('title')} />
      </Field>
      <Field label="Path" hint="A file, folder or glob. Left empty, it holds everywhere.">
        <TextInput className="mono" {...bind('path')} />
      </Field>
    </>
  );
}

/** Only what was changed is sent, so that a title which follows the text goes on following it. */
function changes(before: Draft, after: Draft): Partial<Draft> {
  const changed: Partial<Draft> = {};
  for (const name of ['text', 'reason', 'title', 'path'] as const)
    if (after[name] !== before[name]) changed[name] = after[name].trim();
  return changed;
}
