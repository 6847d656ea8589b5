import type { Answer } from '@precedent/api/browser';
import { Eraser, Share2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useApi } from '../api/client.js';
import {
  Badge,
  Callout,
  Code,
  Empty,
  ExternalLink,
  Loaded,
  Path,
  plural,
  Prose,
  Text,
  Time,
} from '../ui/index.js';
import { KindBadge, StandingBadges } from './Badges.js';
import { Actions } from './curation/Actions.js';
import { CheckSection } from './CheckSection.js';
import { EvidenceSection, LessonsSection } from './Evidence.js';
import styles from './Memory.module.css';
import { Passage } from './Passage.js';
import { pageOf } from './routes.js';
import { ACTIONS, wordsOf } from './words.js';

type WholeMemory = Answer<'GET /memories/{id}'>;

/** One memory in full. `scope` is where it was cited, which for a shared memory is not where it belongs. */
export function MemoryPanel({ scope, id }: { scope: string; id: string }): ReactNode {
  const [alsoForgotten, setAlsoForgotten] = useState<number>();
  if (alsoForgotten === undefined) return <Stored scope={scope} id={id} onForgotten={setAlsoForgotten} />;
  return (
    <div role="status">
      <Empty icon={Eraser} title="Forgotten">
        Its words and history are erased
        {alsoForgotten > 0 && `, with ${plural(alsoForgotten, 'memory', 'memories')} that held them`}.
      </Empty>
    </div>
  );
}

function Stored({
  scope,
  id,
  onForgotten,
}: {
  scope: string;
  id: string;
  onForgotten: (others: number) => void;
}): ReactNode {
  return (
    <Loaded query={useApi('GET /memories/{id}', { scope, id })}>
      {(memory) => (
        <article aria-label="Memory" className={styles.memory}>
          <div className={styles.badges}>
            <KindBadge kind={memory.kind} />
            {memory.status !== 'active' && <StandingBadges memory={memory} />}
            {memory.shared && (
              <Badge icon={Share2}>
                {memory.scope === scope ? 'Shared' : <Text>{`Shared by ${memory.scope}`}</Text>}
              </Badge>
            )}
            {memory.scope === scope && <Actions memory={memory} onForgotten={onForgotten} />}
          </div>
          <Words memory={memory} />
          <EvidenceSection memory={memory} scope={scope} />
          <CheckSection memory={memory} isOwn={memory.scope === scope} />
          <LessonsSection memory={memory} scope={scope} />
          <History memory={memory} scope={scope} />
        </article>
      )}
    </Loaded>
  );
}

function Words({ memory }: { memory: WholeMemory }): ReactNode {
  const { scope, kind, status, reason, reach, path, code, document, pr, url, by, createdAt, replacedBy } =
    memory;
  const { heading, body, outcome } = wordsOf(memory);
  // The evidence then shows the same code, with what was said of it.
  const hasSource = memory.evidence.some(({ memoryId }) => memoryId !== undefined);
  const file = document ?? path;
  return (
    <div className={styles.words}>
      <h2>
        <Prose>{heading}</Prose>
      </h2>
      <p className={styles.facts}>
        {(pr !== undefined || url) && (
          <ExternalLink href={url}>{pr === undefined ? 'Source' : `#${pr}`}</ExternalLink>
        )}
        {file && <Path path={file} />}
        {by && (
          <span>
            <Text>{by}</Text>
          </span>
        )}
        <Time at={createdAt} />
        {reach && (
          <span>{reach === 'kind' ? 'Holds for suggestions of this kind' : 'Holds for that code only'}</span>
        )}
      </p>
      {status !== 'active' && (
        <Callout tone="amber">
          Reviews no longer use it.{' '}
          {replacedBy && <Link href={pageOf(scope, replacedBy)}>See what took its place.</Link>}
        </Callout>
      )}
      {code && kind === 'thread' && <Code code={code} path={path} diff />}
      {outcome && (
        <div className={styles.reason}>
          <h3>Outcome</h3>
          <Passage text={outcome} />
        </div>
      )}
      {body && <Passage text={body} isThread={kind === 'thread'} path={path} />}
      {reason && (
        <div className={styles.reason}>
          <h3>{kind === 'rejection' ? 'Why the team said no' : 'Why'}</h3>
          <Passage text={reason} />
        </div>
      )}
      {code && kind !== 'thread' && !hasSource && (
        <figure className={styles.section}>
          <figcaption className="muted">The code in question</figcaption>
          <Code code={code} path={path} diff />
        </figure>
      )}
    </div>
  );
}

function History({ memory, scope }: { memory: WholeMemory; scope: string }): ReactNode {
  return (
    <div className={styles.section}>
      <h3>History</h3>
      <ol aria-label="History" className={styles.history}>
        {memory.history.toReversed().map(({ at, action, by, reason }, index) => (
          <li key={index}>
            <strong>{ACTIONS[action]}</strong>{' '}
            <span className="muted">
              by <Text>{by}</Text> · <Time at={at} />
            </span>
            {reason && (
              <p>
                <Prose>{reason}</Prose>
              </p>
            )}
          </li>
        ))}
      </ol>
      <p className="muted">
        <Link href={pageOf(scope, memory.id)} className="mono">
          {memory.id}
        </Link>
      </p>
    </div>
  );
}
