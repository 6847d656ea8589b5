import { Lock, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../api/client.js';
import { Callout, Empty, Loaded, plural, Section, Text, Time } from '../ui/index.js';
import { MemoryButton } from './MemoryButton.js';
import styles from './Playbook.module.css';
import { PullLinks } from './PullLinks.js';

export function People({ scope }: { scope: string }): ReactNode {
  return (
    <Loaded query={useApi('GET /patterns', { scope })}>
      {(patterns) => (
        <>
          <Callout icon={Lock}>
            Only operators see this. A pattern is a lesson that came up in three of one author’s pull requests
            within 180 days. It enters a review only if that author asked for it.
          </Callout>
          {patterns.length === 0 && (
            <Empty icon={Users} title="No patterns">
              No lesson has come up that often for anybody.
            </Empty>
          )}
          {[...Map.groupBy(patterns, ({ author }) => author)].map(([author, theirs]) => (
            <Section
              key={author}
              title={<Text>{author}</Text>}
              aside={
                theirs[0]?.optedIn
                  ? 'Opted in: their reviews use these'
                  : 'Not opted in: no review uses these'
              }
            >
              <ul className={styles.entries}>
                {theirs.map(({ memory, pullRequests, expiresAt }) => (
                  <li key={memory.id}>
                    <h3>
                      <MemoryButton scope={scope} id={memory.id} label={memory.title} />
                    </h3>
                    <p className={styles.facts}>
                      <span>{plural(pullRequests.length, 'pull request')}</span>
                      <PullLinks occasions={pullRequests} />
                      <span>
                        Expires <Time at={expiresAt} />
                      </span>
                    </p>
                  </li>
                ))}
              </ul>
            </Section>
          ))}
        </>
      )}
    </Loaded>
  );
}
