import type { Citation as Cited } from '@precedent/contracts';
import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/client.js';
import { useOpenMemory } from '../../shell/index.js';
import { ExternalLink, Prose, Text, Time, webAddress } from '../../ui/index.js';
import styles from './Finding.module.css';

export function MemoryLink({
  scope,
  id,
  children,
}: {
  scope: string;
  id: string;
  children: ReactNode;
}): ReactNode {
  const open = useOpenMemory();
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      className={styles.memoryLink}
      onClick={() => open({ scope, id })}
    >
      {children}
    </button>
  );
}

/** A precedent, with who set it and when. The label is the review's own, so it outlasts the memory. */
export function Citation({ citation, scope }: { citation: Cited; scope: string }): ReactNode {
  const { memoryId, label, url } = citation;
  const memory = useApi('GET /memories/{id}', { scope, id: memoryId }, { staleTime: 60_000 }).data;
  const by = citation.by ?? memory?.by;
  return (
    <div className={styles.citation}>
      <Bookmark aria-hidden />
      <div>
        <MemoryLink scope={scope} id={memoryId}>
          <Prose>{label}</Prose>
        </MemoryLink>
        {memory && ['rule', 'decision', 'thread'].includes(memory.kind) && !label.includes(memory.text) && (
          <p className={styles.words}>
            <Prose>{memory.text.slice(0, 400)}</Prose>
          </p>
        )}
        <p className={styles.provenance}>
          <span>{memory?.kind === 'rejection' ? 'Rejection' : 'Precedent'}</span>
          {by && (
            <span>
              <Text>{by}</Text>
            </span>
          )}
          {memory && (
            <span>
              <Time at={memory.createdAt} />
            </span>
          )}
          {memory && memory.status !== 'active' && <span>since {memory.status}</span>}
          {webAddress(url) && (
            <span>
              <ExternalLink href={url}>Source</ExternalLink>
            </span>
          )}
        </p>
      </div>
    </div>
  );
}
