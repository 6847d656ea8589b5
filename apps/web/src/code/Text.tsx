import type { ReactNode } from 'react';
import styles from './Code.module.css';
import { revealHidden, spellHidden } from './hidden-characters.js';

/** Text that somebody else wrote, with its invisible characters shown. */
export function Text({ children }: { children: string }): ReactNode {
  return revealHidden(children).map(({ text, hidden }, index) =>
    hidden ? (
      <span key={index} className={styles.hidden} title="An invisible character">
        {text}
      </span>
    ) : (
      text
    ),
  );
}

/** The same, with `code` set as code. No other Markdown is read, so it can neither link nor load. */
export function Prose({ children }: { children: string }): ReactNode {
  return (
    <span className={styles.prose}>
      {children
        .replaceAll('\r\n', '\n')
        .split(/(?<!`)`([^`\n]+)`(?!`)/)
        .map((part, index) =>
          index % 2 === 0 ? (
            <Text key={index}>{part}</Text>
          ) : (
            <code key={index}>
              <Text>{part}</Text>
            </code>
          ),
        )}
    </span>
  );
}

/** A file's path. Short of room, it gives up the folders before the name. */
export function Path({ path, line }: { path: string; line?: number }): ReactNode {
  const nameAt = path.lastIndexOf('/') + 1;
  return (
    <span className={styles.path} title={spellHidden(path)}>
      <span className={styles.folder}>
        <Text>{path.slice(0, nameAt)}</Text>
      </span>
      <span className={styles.name}>
        <Text>{path.slice(nameAt)}</Text>
        {line !== undefined && <span className="muted">:{line}</span>}
      </span>
    </span>
  );
}
