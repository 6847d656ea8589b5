import type { ReviewSource } from '@precedent/api/browser';
import { Columns2, Lock, Play } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useApi } from '../../api/client.js';
import { useMay, useScope, useSession } from '../../shell/index.js';
import {
  Button,
  ButtonLink,
  Empty,
  Loaded,
  PageBody,
  PageHeader,
  Refusal,
  Segmented,
  useParam,
} from '../../ui/index.js';
import { OpenChanges } from './OpenChanges.js';
import { DEFAULT_CHOICES, Options } from './Options.js';
import { LinkSource, PatchSource } from './PastedSources.js';
import styles from './Start.module.css';
import { useStart } from './use-start.js';

const WAYS = [
  { value: 'open', label: 'Open changes' },
  { value: 'link', label: 'Link' },
  { value: 'patch', label: 'Patch' },
] as const;

export function StartPage(): ReactNode {
  const { role } = useSession();
  const mayStart = useMay('reviewer');
  const scopes = useApi('GET /scopes', {});
  return (
    <>
      <PageHeader title="New review" />
      {mayStart ? (
        <Loaded query={scopes}>{() => <StartForm />}</Loaded>
      ) : (
        <Empty
          icon={Lock}
          title="Your role does not allow this"
          action={<ButtonLink href="/reviews">Go to Reviews</ButtonLink>}
        >
          You are signed in as a {role}, and starting a review takes a reviewer. An operator can give you that
          role.
        </Empty>
      )}
    </>
  );
}

function StartForm(): ReactNode {
  const { hosts, model } = useSession();
  const { known, scope } = useScope();
  const [asked, setWay] = useParam('from');
  const canList = known.some(({ repository }) => repository);
  const way =
    WAYS.find(({ value }) => value === asked)?.value ??
    (canList ? 'open' : hosts.length > 0 ? 'link' : 'patch');
  // Each way keeps what was entered in it.
  const [sources, setSources] = useState<Partial<Record<typeof way, ReviewSource>>>({});
  const from = sources[way];
  const onChange = (source: ReviewSource): void => setSources({ ...sources, [way]: source });
  const [choices, setChoices] = useState(DEFAULT_CHOICES);
  const { review, compare, isBusy } = useStart();
  const form = useRef<HTMLFormElement>(null);

  const { useMemory, post, ...shared } = choices;
  const mayPost = from?.kind === 'pull' && model !== null && choices.useModel;
  const isIdle = from !== undefined && !isBusy;
  return (
    <PageBody narrow>
      <form
        ref={form}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          compare.reset();
          if (isIdle) review.mutate({ from, ...shared, useMemory, post: post && mayPost });
        }}
      >
        <Segmented label="Where the change comes from" value={way} options={WAYS} onChange={setWay} />
        {way === 'open' && (
          <OpenChanges
            key={scope}
            source={from}
            onChange={(source) => setSources({ ...sources, open: source })}
          />
        )}
        {way === 'link' && <LinkSource source={from} onChange={onChange} />}
        {way === 'patch' && <PatchSource source={from} onChange={onChange} />}
        <Options choices={choices} mayPost={mayPost} onChange={setChoices} />
        <Refusal error={review.error ?? compare.error} />
        <div className={styles.buttons}>
          <Button type="submit" variant="primary" icon={Play} disabled={!isIdle} busy={review.isPending}>
            Start review
          </Button>
          <Button
            icon={Columns2}
            disabled={!isIdle}
            busy={compare.isPending}
            onClick={() => {
              review.reset();
              if (from && form.current?.reportValidity()) compare.mutate({ from, ...shared });
            }}
          >
            Side by side
          </Button>
          <span className="muted">
            Side by side runs two reviews, without memory and with it, and posts nothing.
          </span>
        </div>
      </form>
    </PageBody>
  );
}
