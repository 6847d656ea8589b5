/** A hunk does not say where it stood. At line 1, a model would take it for the whole file, and miss the imports. */
const FIRST_LINE = 100;

/** A valid patch of a hunk that may lack its `@@` line, and start and end anywhere. */
export function patchOf(path: string, hunk: string): string {
  const marked = hunk
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .filter((line) => !/^(@@ -\d|\\ )/.test(line))
    .map((line) => (/^[ +-]/.test(line) ? line : ` ${line}`));
  // An excerpt may hold only the unchanged lines that a person remarked on, and a patch must change something.
  const lines = marked.some((line) => !line.startsWith(' '))
    ? marked
    : marked.map((line) => `+${line.slice(1)}`);
  const side = (otherMark: string): string => {
    const count = lines.filter((line) => !line.startsWith(otherMark)).length;
    return `${count === 0 ? FIRST_LINE - 1 : FIRST_LINE},${count}`;
  };
  const [before, after] = [`a/${path}`, `b/${path}`].map((name) => JSON.stringify(name));
  return [`--- ${before}`, `+++ ${after}`, `@@ -${side('+')} +${side('-')} @@`, ...lines, ''].join('\n');
}
