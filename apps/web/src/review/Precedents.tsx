import type { Review } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { ExternalLink, Prose, Text, webAddress } from '../ui/index.js';
import styles from './Changes.module.css';
import { MemoryLink } from './findings/Citation.js';

const PATHS_NAMED = 3;

export function Precedents({ precedents, scope }: Pick<Review, 'precedents' | 'scope'>): ReactNode {
  return (
    <ul className={styles.items}>
      {precedents.map(({ memoryId, label, kind, url, paths }) => (
        <li key={memoryId}>
          <div>
            <MemoryLink scope={scope} id={memoryId}>
              <Prose>{label}</Prose>
            </MemoryLink>
            <small>
              {kind} · near <Text>{paths.slice(0, PATHS_NAMED).join(', ')}</Text>
              {paths.length > PATHS_NAMED && ` and ${paths.length - PATHS_NAMED} more`}
              {webAddress(url) && (
                <>
                  {' '}
                  · <ExternalLink href={url}>Source</ExternalLink>
                </>
              )}
            </small>
          </div>
        </li>
      ))}
    </ul>
  );
}
