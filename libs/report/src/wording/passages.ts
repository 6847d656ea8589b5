import { printable } from '../printable.js';

export interface Passage {
  kind: 'prose' | 'code';
  text: string;
}

/** Parts a model's text into prose and fenced code, both printable. A fence left open runs to the end. */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  let lines: string[] = [];
  let fence: string | undefined;
  const finish = (): void => {
    const body = lines.join('\n');
    if (body.trim() !== '')
      passages.push(fence ? { kind: 'code', text: body } : { kind: 'prose', text: body.trim() });
    lines = [];
  };

  for (const line of printable(text).split('\n')) {
    const [, marks, language] = /^(`{3,}|~{3,})([\w+#-]*)$/.exec(line.trim()) ?? [];
    if (marks !== undefined && (fence === undefined || (!language && marks.startsWith(fence)))) {
      finish();
      fence = fence === undefined ? marks : undefined;
    } else {
      lines.push(line);
    }
  }
  finish();
  return passages;
}
