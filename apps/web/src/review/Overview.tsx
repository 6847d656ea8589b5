import type { Review } from '@precedent/contracts';
import {
  Bookmark,
  ChevronRight,
  EyeOff,
  Info,
  type LucideIcon,
  MessageCircleQuestion,
  MessageSquareText,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Callout, plural, Prose } from '../ui/index.js';
import styles from './Changes.module.css';
import { Precedents } from './Precedents.js';
import { WithheldItem } from './WithheldItem.js';

/** What belongs to the whole change, and not to one of its lines. */
export function Overview({
  review,
  description,
}: {
  review: Review;
  description: string | undefined;
}): ReactNode {
  const { questions, withheld, precedents, notices, findings, scope } = review;
  // A commit message begins with the title.
  const [first, ...rest] = description?.trim().split('\n') ?? [];
  const body = (first === review.title ? rest.join('\n') : description)?.trim();
  return (
    <>
      <Problems review={review} />
      <div className={styles.overview}>
        {body && (
          <Fold icon={MessageSquareText} title="Description" gist={body}>
            <Prose>{body}</Prose>
          </Fold>
        )}
        {questions.length > 0 && (
          <Fold
            open
            icon={MessageCircleQuestion}
            title={`${plural(questions.length, 'question')} for the author`}
          >
            <Sentences sentences={questions} />
          </Fold>
        )}
        {withheld.length > 0 && (
          <Fold
            open={withheld.length <= 3}
            icon={EyeOff}
            title={`${plural(withheld.length, 'finding')} withheld`}
          >
            <ul className={styles.items}>
              {withheld.map((one) => (
                <WithheldItem key={one.findingId} withheld={one} />
              ))}
            </ul>
          </Fold>
        )}
        {precedents.length > 0 && (
          // With no model and no finding, these are most of what the review has to say.
          <Fold
            open={review.model === null && findings.length === 0 && precedents.length <= 6}
            icon={Bookmark}
            title={`${plural(precedents.length, 'precedent')} recalled`}
            gist={precedents.map(({ label }) => label).join(' · ')}
          >
            <Precedents precedents={precedents} scope={scope} />
          </Fold>
        )}
        {notices.length > 0 && (
          <Fold icon={Info} title={plural(notices.length, 'notice')} gist={notices.join(' ')}>
            <Sentences sentences={notices} />
          </Fold>
        )}
      </div>
    </>
  );
}

export function Problems({ review: { status, problems } }: { review: Review }): ReactNode {
  if (status === 'complete') return null;
  return (
    <Callout tone={status === 'failed' ? 'red' : 'amber'}>
      <strong>{status === 'failed' ? 'This review failed.' : 'This review is incomplete.'}</strong> Where it
      is silent, it may not have looked.
      <Sentences sentences={problems} />
    </Callout>
  );
}

function Sentences({ sentences }: { sentences: readonly string[] }): ReactNode {
  return (
    <ul className={styles.sentences}>
      {sentences.map((sentence, index) => (
        <li key={index}>
          <Prose>{sentence}</Prose>
        </li>
      ))}
    </ul>
  );
}

interface FoldProps {
  icon: LucideIcon;
  title: string;
  /** Shown on its one line while it is closed. */
  gist?: string;
  open?: boolean;
  children: ReactNode;
}

function Fold({ icon: Icon, title, gist, open, children }: FoldProps): ReactNode {
  return (
    <details open={open} className={styles.fold}>
      <summary>
        <Icon aria-hidden />
        <strong>{title}</strong>
        <span className={styles.gist}>{gist && <Prose>{gist.slice(0, 300)}</Prose>}</span>
        <ChevronRight aria-hidden />
      </summary>
      <div>{children}</div>
    </details>
  );
}
