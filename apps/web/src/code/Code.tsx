import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import styles from './Code.module.css';
import type { Highlighter, Token } from './highlight.js';
import { languageOf } from './languages.js';
import { Text } from './Text.js';

/** Undefined until the grammar has come, and for a language that has none. Code is shown plain meanwhile. */
export function useHighlighter(path: string): Highlighter | undefined {
  const language = languageOf(path);
  const { data } = useQuery({
    queryKey: ['grammar', language?.name],
    queryFn: async () => (await import('./highlight.js')).loadHighlighter(path),
    enabled: language !== undefined,
    staleTime: 'static',
  });
  return data ?? undefined;
}

export function CodeLine({
  text,
  tokens,
}: {
  text: string;
  tokens: readonly Token[] | undefined;
}): ReactNode {
  if (!tokens) return <Text>{text}</Text>;
  return tokens.map((token, index) => (
    <span key={index} className={styles[token.kind]}>
      <Text>{token.text}</Text>
    </span>
  ));
}

/** A block of code, highlighted as the language of `path`. With `diff`, a leading + or - tints its line. */
export function Code({ code, path = '', diff }: { code: string; path?: string; diff?: boolean }): ReactNode {
  const highlight = useHighlighter(path);
  const lines = useMemo(() => code.replace(/\r?\n$/, '').split(/\r?\n/), [code]);
  const tokens = useMemo(() => highlight?.(lines), [highlight, lines]);
  return (
    <pre className={styles.block}>
      {lines.map((text, index) => (
        <code key={index} data-sign={diff ? text[0] : undefined}>
          <CodeLine text={text} tokens={tokens?.[index]} />
        </code>
      ))}
    </pre>
  );
}
