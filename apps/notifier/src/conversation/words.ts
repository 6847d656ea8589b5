import type { SlackContent } from '@precedent/contracts';

const MESSAGE_LENGTH = 4000;

function clipped(text: string): string {
  return text.slice(0, MESSAGE_LENGTH - 1).toWellFormed();
}

/** What a person said, with the code that they pasted. */
export function wordsOf({ prose, snippets }: SlackContent): string {
  const code = snippets
    .flatMap((snippet) => (snippet.kind === 'patch' ? snippet.patch.files : []))
    .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines))
    .map(({ kind, text }) => (kind === 'removed' ? `(removed) ${text}` : text));
  return clipped([prose, ...code].join('\n').trim());
}

/** Without what they quote, which is often the finding itself. */
export function ownWordsOf({ prose }: SlackContent): string {
  return clipped(prose.replace(/^>.*\n?/gm, '').trim());
}
