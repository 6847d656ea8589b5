import type { Answer, ReviewSource } from '@precedent/api/browser';
import { GitBranch, GitPullRequestArrow } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useApi } from '../../api/client.js';
import { useScope, useSession } from '../../shell/index.js';
import { Badge, Button, Empty, Field, Loaded, Select, Text, TextInput, Time } from '../../ui/index.js';
import styles from './Start.module.css';

interface Props {
  source: ReviewSource | undefined;
  onChange: (source: ReviewSource | undefined) => void;
}

export function OpenChanges({ source, onChange }: Props): ReactNode {
  const { hosts } = useSession();
  const { scope, known } = useScope();
  const listable = known
    .filter(({ repository, role }) => repository && role !== 'viewer')
    .map((one) => one.scope);
  const [picked, setPicked] = useState(listable.find((one) => one === scope) ?? listable[0] ?? '');
  const [address, setAddress] = useState('');
  const repository = picked || address;
  const listed = useApi('GET /pulls', { scope: repository }, { enabled: repository !== '' });
  // A change that is no longer in view must not be the one that is reviewed.
  const unpick = useEffectEvent(() => onChange(undefined));
  useEffect(() => unpick(), [repository]);

  if (listable.length + hosts.length === 0) {
    return (
      <Empty icon={GitBranch} title="No repository to list">
        Connect a code host, or run <code>precedent review</code> once in a repository on the server. A patch
        needs neither.
      </Empty>
    );
  }
  const options = [...listable, ...(hosts.length > 0 ? [''] : [])].map((value) => ({
    value,
    label: value || 'Another repository…',
  }));
  return (
    <>
      {listable.length > 0 && (
        <Field label="From">
          <Select value={picked} options={options} onChange={setPicked} />
        </Field>
      )}
      {picked === '' && <Address onEnter={setAddress} />}
      {repository && (
        <div className={styles.changes}>
          <Loaded query={listed}>
            {(answer) => <Changes answer={answer} source={source} onChange={onChange} />}
          </Loaded>
        </div>
      )}
    </>
  );
}

function Address({ onEnter }: { onEnter: (address: string) => void }): ReactNode {
  const [text, setText] = useState('');
  return (
    <div className={styles.address}>
      <Field label="Repository address">
        <TextInput
          placeholder="https://"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            onEnter(text.trim());
          }}
        />
      </Field>
      <Button onClick={() => onEnter(text.trim())}>List pull requests</Button>
    </div>
  );
}

function Changes({ answer, source, onChange }: Props & { answer: Answer<'GET /pulls'> }): ReactNode {
  const { scope, pulls, branches, hasMore } = answer;
  const changes = [
    ...pulls.map((pull) => ({
      ...pull,
      name: `#${pull.number}`,
      Icon: GitPullRequestArrow,
      from: { kind: 'pull', url: pull.url } as const,
    })),
    ...branches.map((branch) => ({
      ...branch,
      isDraft: false,
      Icon: GitBranch,
      from: { kind: 'branch', scope, branch: branch.name } as const,
    })),
  ];
  if (changes.length === 0)
    return <Empty icon={GitPullRequestArrow} title="Nothing is open in this repository" />;
  return (
    <div role="radiogroup" aria-label="Open changes">
      {changes.map(({ name, title, author, updatedAt, isDraft, Icon, from }) => (
        <label key={name} className={styles.change}>
          <input
            type="radio"
            name="change"
            checked={JSON.stringify(from) === JSON.stringify(source)}
            onChange={() => onChange(from)}
          />
          <span>
            <strong className="truncate">
              <Text>{title}</Text>
            </strong>
            <small>
              <Icon aria-hidden />
              <span className="truncate">
                <Text>{[name, author].filter(Boolean).join(' · ')}</Text> · <Time at={updatedAt} />
              </span>
            </small>
          </span>
          {isDraft && <Badge>Draft</Badge>}
        </label>
      ))}
      {hasMore && <p className={styles.change}>These are the latest. For an older one, paste its link.</p>}
    </div>
  );
}
