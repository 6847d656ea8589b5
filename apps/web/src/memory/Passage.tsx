import type { ReactNode } from 'react';
import { Code, Prose, Text } from '../ui/index.js';
import styles from './Memory.module.css';
import { blocksOf } from './words.js';

/** A thread arrives as one text, in which each comment starts with its author's name and a colon. */
const SPEAKER = /^[\p{L}\d.[\]_-]+(?: \p{Lu}[\p{L}.-]+)?:(?= |$)/u;

export function Passage({
  text,
  isThread,
  path,
}: {
  text: string;
  isThread?: boolean;
  path?: string;
}): ReactNode {
  return (
    <div className={styles.passage}>
      {blocksOf(text).map((block, at) => {
        if (block.kind === 'code')
          return (
            <Code
              key={at}
              code={block.text}
              path={['', 'suggestion'].includes(block.language) ? path : `.${block.language}`}
            />
          );
        const speaker = (isThread ? SPEAKER.exec(block.text)?.[0] : undefined) ?? '';
        return (
          <p key={at}>
            {speaker && (
              <strong>
                <Text>{speaker}</Text>
              </strong>
            )}
            <Prose>{block.text.slice(speaker.length)}</Prose>
          </p>
        );
      })}
    </div>
  );
}
