import type { Memory, Review } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../api/client.js';
import { KINDS } from '../../memory/words.js';
import { useOpenMemory } from '../../shell/index.js';
import { Loaded, plural, Prose, Text, Time } from '../../ui/index.js';
import styles from './Panel.module.css';
import { Part } from './Part.js';

export function FileHistory({ review, path }: { review: Review; path: string }): ReactNode {
  const { scope } = review;
  const history = useApi('GET /files/history', { scope, path });
  const openMemory = useOpenMemory();
  const part = (title: string, memories: readonly Memory[]): ReactNode =>
    memories.length > 0 && (
      <Part title={title}>
        {memories.map(({ id, kind, title: name, createdAt }) => (
          <li key={id} className={styles.entry}>
            <button type="button" className={styles.memory} onClick={() => openMemory({ scope, id })}>
              <Prose>{name}</Prose>
            </button>
            <small>
              {kind !== 'change' && `${KINDS[kind]} · `}
              <Time at={createdAt} />
            </small>
          </li>
        ))}
      </Part>
    );
  return (
    <Loaded query={history}>
      {({ reverts, fixes, memories, reviews: all }) => {
        const reviews = all.filter(({ id }) => id !== review.id);
        const lacks = Object.entries({ reverts, memories, 'other reviews': reviews }).filter(
          ([, list]) => list.length === 0,
        );
        return (
          <>
            {part('Reverts', reverts)}
            {part('Memories', memories)}
            {reviews.length > 0 && (
              <Part title="Other reviews">
                {reviews.map(({ id, title, createdAt, findings }) => (
                  <li key={id} className={styles.entry}>
                    <Link href={`/reviews/${encodeURIComponent(id)}`}>
                      <Text>{title}</Text>
                    </Link>
                    <small>
                      {plural(findings.length, 'finding')} in this file · <Time at={createdAt} />
                    </small>
                  </li>
                ))}
              </Part>
            )}
            {part('Fixes', fixes)}
            {lacks.length > 0 && (
              <p className="muted">
                No {new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(lacks.map(([name]) => name))}{' '}
                are stored for this file.
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
