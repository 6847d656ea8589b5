import type { Finding } from '@precedent/contracts';
import { type ReactNode, useMemo } from 'react';
import { useHighlighter } from '../../code/Code.js';
import { Row } from './Lines.js';

/** The lines that a finding carries with it, for where there is no diff around it. */
export function Excerpt({ finding }: { finding: Finding }): ReactNode {
  const { excerpt, side, path } = finding;
  const highlight = useHighlighter(path);
  const tokens = useMemo(() => highlight?.(excerpt.map(({ text }) => text)), [highlight, excerpt]);
  return excerpt.map(({ line, text, changed }, index) => (
    <Row
      key={line}
      kind={changed ? (side === 'new' ? 'added' : 'removed') : 'context'}
      numbers={[line]}
      text={text}
      tokens={tokens?.[index]}
      finding={line >= finding.line && line <= finding.endLine ? finding : undefined}
    />
  ));
}
