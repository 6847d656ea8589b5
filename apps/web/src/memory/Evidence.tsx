import type { Evidence, Memory } from '@precedent/contracts';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { explain, statusOf } from '../api/api-error.js';
import { useApi } from '../api/client.js';
import { Code, ExternalLink, IconButton, Loading, Path, plural, Prose, Text, Time } from '../ui/index.js';
import { KindBadge, StandingBadges } from './Badges.js';
import styles from './Memory.module.css';
import { Passage } from './Passage.js';
import { pageOf } from './routes.js';
import { placeOf, wordsOf } from './words.js';

interface Props {
  memory: Memory;
  scope: string;
}

/** Each occasion on which the team said it. The first that has a stored source starts open. */
export function EvidenceSection({ memory, scope }: Props): ReactNode {
  const occasions = memory.evidence.toSorted((one, other) => one.at.localeCompare(other.at));
  const first = occasions.find(({ memoryId }) => memoryId !== undefined);
  if (occasions.length === 0) return null;
  return (
    <div className={styles.section}>
      <h3>
        Evidence <span className="muted">{plural(occasions.length, 'occasion')}</span>
      </h3>
      <ul aria-label="Evidence" className={styles.box}>
        {occasions.map((occasion, at) => (
          <Occasion key={at} occasion={occasion} scope={scope} startsOpen={occasion === first} />
        ))}
      </ul>
    </div>
  );
}

function Occasion({
  occasion,
  scope,
  startsOpen,
}: {
  occasion: Evidence;
  scope: string;
  startsOpen: boolean;
}): ReactNode {
  const { memoryId, url, path, by, at, sourceId } = occasion;
  const [isOpen, setOpen] = useState(startsOpen);
  const place =
    placeOf({ ...occasion, path: undefined }) ??
    (memoryId ? 'Source' : sourceId ? 'Imported' : 'Written down');
  return (
    <li>
      <div className={styles.occasion}>
        <strong>
          <ExternalLink href={url}>{place}</ExternalLink>
        </strong>
        {path && <Path path={path} />}
        <span className={styles.when}>
          {by && <Text>{`${by} · `}</Text>}
          <Time at={at} />
        </span>
        {memoryId && (
          <IconButton
            small
            icon={isOpen ? ChevronDown : ChevronRight}
            label={`What was said in ${place}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
      </div>
      {isOpen && memoryId && <Source scope={scope} id={memoryId} />}
    </li>
  );
}

function Source({ scope, id }: { scope: string; id: string }): ReactNode {
  const { data, error } = useApi('GET /memories/{id}', { scope, id });
  if (error)
    return (
      <p className={styles.source}>
        {statusOf(error) === 404
          ? 'This source was forgotten, or is not shared with this repository.'
          : explain(error)}
      </p>
    );
  if (!data) return <Loading rows={2} />;
  return (
    <div className={styles.source}>
      {data.code && <Code code={data.code} path={data.path} diff />}
      <Passage text={data.text} isThread={data.kind === 'thread'} path={data.path} />
    </div>
  );
}

/** The other way round: what was learned from this material. */
export function LessonsSection({ memory, scope }: Props): ReactNode {
  if (memory.lessons.length === 0) return null;
  return (
    <div className={styles.section}>
      <h3>Lessons drawn from it</h3>
      <ul aria-label="Lessons drawn from it" className={styles.box}>
        {memory.lessons.map((id) => (
          <Lesson key={id} scope={scope} id={id} />
        ))}
      </ul>
    </div>
  );
}

function Lesson({ scope, id }: { scope: string; id: string }): ReactNode {
  const { data } = useApi('GET /memories/{id}', { scope, id });
  return (
    <li className={styles.occasion}>
      {data && <KindBadge kind={data.kind} />}
      <Link href={pageOf(scope, id)}>
        <Prose>{data ? wordsOf(data).heading : id}</Prose>
      </Link>
      {data && <StandingBadges memory={data} />}
    </li>
  );
}
