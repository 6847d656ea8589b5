import type { Memory } from '@precedent/contracts';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../api/client.js';
import { StandingBadges } from '../memory/Badges.js';
import { Passage } from '../memory/Passage.js';
import { wordsOf } from '../memory/words.js';
import { Callout, count, Empty, Loaded, Path, plural, Prose, Section, Time, withQuery } from '../ui/index.js';
import { MemoryButton } from './MemoryButton.js';
import styles from './Playbook.module.css';
import { PullLinks } from './PullLinks.js';

const SECTIONS = [
  ['conventions', 'Conventions'],
  ['decisions', 'Decisions'],
  ['rejections', 'Suggestions that we turned down'],
  ['bugs', 'Recurring bugs'],
  ['incidents', 'Incidents'],
  ['superseded', 'Superseded'],
] as const;

export function Lessons({ scope }: { scope: string }): ReactNode {
  return (
    <Loaded query={useApi('GET /playbook', { scope })}>
      {(playbook) => (
        <>
          {SECTIONS.every(([name]) => playbook[name].length === 0) && (
            <Empty icon={BookOpen} title="No lessons yet">
              A lesson comes from a rejected finding, from somebody who adds one, or from a model that reads
              the team’s threads and documents.
            </Empty>
          )}
          {SECTIONS.map(
            ([name, title]) =>
              playbook[name].length > 0 && (
                <Section key={name} title={title} aside={count(playbook[name].length)}>
                  <ul className={styles.entries}>
                    {playbook[name].map((memory) => (
                      <Lesson key={memory.id} memory={memory} scope={scope} />
                    ))}
                  </ul>
                </Section>
              ),
          )}
          {playbook.undistilled > 0 && (
            <Callout>
              No model has yet read {count(playbook.undistilled)} of the threads, changes and document
              sections in <Link href={withQuery('/memory', { scope })}>memory</Link>, so their lessons are
              missing here. Reviews and questions find them all the same. <code>precedent memory distil</code>{' '}
              reads them.
            </Callout>
          )}
        </>
      )}
    </Loaded>
  );
}

function Lesson({ memory, scope }: { memory: Memory; scope: string }): ReactNode {
  const { id, kind, reason, path, evidence, createdAt } = memory;
  const { heading, body } = wordsOf(memory);
  return (
    <li>
      <h3>
        <MemoryButton scope={scope} id={id} label={heading} />
      </h3>
      {body && kind !== 'rejection' && <Passage text={body} path={path} />}
      {reason && (
        <p>
          <span className={styles.why}>Why</span> <Prose>{reason}</Prose>
        </p>
      )}
      <p className={styles.facts}>
        <StandingBadges memory={memory} />
        {path && <Path path={path} />}
        <PullLinks occasions={[memory, ...evidence]} />
        {evidence.length > 1 && <span>Said {plural(evidence.length, 'time')}</span>}
        <Time at={createdAt} />
      </p>
    </li>
  );
}
