import type { DiffLine, Finding } from '@precedent/contracts';
import { createContext, memo, type ReactNode, use, useEffect, useRef, useState } from 'react';
import { CodeLine, useHighlighter } from '../../code/Code.js';
import type { Highlighter, Token } from '../../code/highlight.js';
import styles from './Diff.module.css';
import { numberOn, type Run } from './layout.js';

export const LINE_HEIGHT = 20;
const SIGNS = { added: '+', removed: '−', context: ' ' };

/** The element in which the diff scrolls. */
export const Scroller = createContext<HTMLElement | null>(null);

interface LinesProps {
  run: Run;
  path: string;
  flagged: ReadonlyMap<DiffLine, Finding>;
}

/** Far from the window, a run is one node of plain text, which costs little and which the browser's search still finds. */
export const Lines = memo(function Lines(props: LinesProps): ReactNode {
  const { chunk, from, to } = props.run;
  const root = use(Scroller);
  const element = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    if (isNear || !root || !element.current) return undefined;
    const observer = new IntersectionObserver(
      (entries) => setIsNear(entries.some((entry) => entry.isIntersecting)),
      { root, rootMargin: '150% 0px' },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isNear, root]);
  const height = (to - from) * LINE_HEIGHT;
  return (
    <div ref={element} className={styles.run} style={{ containIntrinsicHeight: `auto ${height}px` }}>
      {isNear ? (
        <Rows {...props} />
      ) : (
        <pre className={styles.far} style={{ height }}>
          {chunk
            .slice(from, to)
            .map(({ text }) => text)
            .join('\n')}
        </pre>
      )}
    </div>
  );
});

function Rows({ run: { chunk, from, to }, path, flagged }: LinesProps): ReactNode {
  const highlight = useHighlighter(path);
  const tokens = highlight && tokensOf(chunk, highlight);
  return chunk
    .slice(from, to)
    .map((line, index) => (
      <Row
        key={index}
        kind={line.kind}
        numbers={[numberOn('old', line), numberOn('new', line)]}
        text={line.text}
        tokens={tokens?.get(line)}
        finding={flagged.get(line)}
      />
    ));
}

interface RowProps {
  kind: DiffLine['kind'];
  numbers: readonly (number | undefined)[];
  text: string;
  tokens: readonly Token[] | undefined;
  finding: Finding | undefined;
}

export function Row({ kind, numbers, text, tokens, finding }: RowProps): ReactNode {
  return (
    <div
      className={styles.row}
      data-kind={kind}
      data-flag={finding && (finding.citations.length > 0 ? 'memory' : 'plain')}
    >
      {numbers.map((number, side) => (
        <span key={side} className={styles.number}>
          {number}
        </span>
      ))}
      <span className={styles.sign}>{SIGNS[kind]}</span>
      <code>
        <CodeLine text={text} tokens={tokens} />
      </code>
    </div>
  );
}

const highlighted = new WeakMap<readonly DiffLine[], Map<DiffLine, Token[] | undefined>>();

/** Each side is read as the text that it was, or a removed quote would open a string on the added lines. */
function tokensOf(chunk: readonly DiffLine[], highlight: Highlighter): Map<DiffLine, Token[] | undefined> {
  const known = highlighted.get(chunk);
  if (known) return known;
  const sides = (['added', 'removed'] as const).map((other) => chunk.filter(({ kind }) => kind !== other));
  const tokens = new Map(
    sides.flatMap((lines) => {
      const read = highlight(lines.map(({ text }) => text));
      return lines.map((line, index) => [line, read[index]] as const);
    }),
  );
  highlighted.set(chunk, tokens);
  return tokens;
}
