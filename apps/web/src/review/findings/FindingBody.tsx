import type { Finding } from '@precedent/contracts';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge, Code, Prose } from '../../ui/index.js';
import { Citation } from './Citation.js';
import styles from './Finding.module.css';
import { SeverityBadge } from './SeverityMark.js';

const SOURCES: Record<Finding['source'], string> = {
  model: 'from the model',
  secret: 'from the secret scan',
  check: 'from a team check',
  history: 'from the history',
};

export function cardClass({ citations }: Finding): string {
  return clsx(styles.card, citations.length > 0 && styles.grounded);
}

/** What a finding says, and the precedents that it stands on. */
export function FindingBody({ finding, scope }: { finding: Finding; scope: string }): ReactNode {
  const { title, impact, fix, suggestion, line, endLine } = finding;
  const lines = endLine > line ? `lines ${line}–${endLine}` : `line ${line}`;
  return (
    <>
      <div className={styles.says}>
        <div className={styles.top}>
          {finding.convention ? (
            <Badge title="No fault, but what this team's reviewers would ask for.">Convention</Badge>
          ) : (
            <SeverityBadge severity={finding.severity} />
          )}
          {finding.ambiguous && <Badge title="It may be intended. Ask the author.">Ambiguous</Badge>}
          <span className="muted">
            {finding.category} · {SOURCES[finding.source]}
          </span>
        </div>
        <h3>
          <Prose>{title}</Prose>
        </h3>
        <Passages text={impact} path={finding.path} />
        {fix && <Passages lead="Fix" text={fix} path={finding.path} />}
        {suggestion !== undefined && (
          <div className={styles.suggestion}>
            <span className="muted">{suggestion === '' ? `Delete ${lines}.` : `Replace ${lines} with`}</span>
            {suggestion !== '' && <Code code={suggestion} path={finding.path} />}
          </div>
        )}
      </div>
      {finding.citations.map((citation) => (
        <Citation key={citation.memoryId} citation={citation} scope={scope} />
      ))}
    </>
  );
}

/** Prose, and the fenced code that a model may put in it. */
function Passages({ lead, text, path }: { lead?: string; text: string; path: string }): ReactNode {
  return text.split(/^```[\w+#-]*\n([^]*?)^```$/m).map((part, index) => {
    if (index % 2 === 1) return <Code key={index} code={part} path={path} />;
    const label = index === 0 ? lead : undefined;
    return (
      (label !== undefined || part.trim() !== '') && (
        <p key={index}>
          {label && <strong>{label}: </strong>}
          <Prose>{part.trim()}</Prose>
        </p>
      )
    );
  });
}
