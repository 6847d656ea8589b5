import type { ReviewSource } from '@precedent/api/browser';
import { type ReactNode, useId } from 'react';
import { useScope, useSession } from '../../shell/index.js';
import { Callout, Field, TextArea, TextInput } from '../../ui/index.js';

interface Props {
  source: ReviewSource | undefined;
  onChange: (source: ReviewSource) => void;
}

export function LinkSource({ source, onChange }: Props): ReactNode {
  const { hosts, silent } = useSession();
  if (silent.includes('gateway')) return null;
  if (hosts.length === 0) {
    return (
      <Callout>
        No code host is connected. Give the server a token, as <code>docs/hosts.md</code> describes, or paste
        a patch.
      </Callout>
    );
  }
  return (
    <Field label="Pull request link" hint={`On ${hosts.map(({ url }) => url).join(' or ')}`}>
      <TextInput
        type="url"
        required
        placeholder="https://"
        value={source?.kind === 'pull' ? source.url : ''}
        onChange={({ target }) => onChange({ kind: 'pull', url: target.value })}
      />
    </Field>
  );
}

export function PatchSource({ source, onChange }: Props): ReactNode {
  const { scope, known } = useScope();
  const suggestions = useId();
  const patch =
    source?.kind === 'patch'
      ? source
      : { kind: 'patch' as const, scope: scope ?? known[0]?.scope ?? '', text: '' };
  return (
    <>
      <Field
        label="Patch"
        hint="What git diff or git format-patch prints. Secrets in it are redacted before anything is stored."
      >
        <TextArea
          required
          rows={14}
          wrap="off"
          spellCheck={false}
          className="mono"
          placeholder="diff --git a/… b/…"
          value={patch.text}
          onChange={({ target }) => onChange({ ...patch, text: target.value })}
        />
      </Field>
      <Field label="Whose memory to use" hint="A repository, as host/owner/name, or any name.">
        <TextInput
          required
          // An address or a stray space would name a new scope, with no memory.
          pattern="(?!.*(://|@.*:))\S(.*\S)?"
          title="A name such as github.com/acme/app, with no https:// and no space at either end"
          list={suggestions}
          value={patch.scope}
          onChange={({ target }) => onChange({ ...patch, scope: target.value })}
        />
      </Field>
      <datalist id={suggestions}>
        {known.map((one) => (
          <option key={one.scope} value={one.scope} />
        ))}
      </datalist>
    </>
  );
}
