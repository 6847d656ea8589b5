import type { RepoConfig } from '@precedent/contracts';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseRepoConfig } from './repo-config.js';

export interface Instructions {
  readonly instructions: (RepoConfig['instructions'][number] & { line: number })[];
  /** The file's other keys, which were not read. */
  readonly otherKeys: { key: string; line: number }[];
}

/** Reads the instructions of a `.precedent.yml` alone, whatever its other keys hold. Fails as `parseRepoConfig` does. */
export function parseInstructions(file: string): Instructions {
  const text = file.replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  const lineOf = (node: unknown): number =>
    lineCounter.linePos(isNode(node) && node.range ? node.range[0] : 0).line;
  const keys = (isMap(document.contents) ? document.contents.items : []).map(({ key }) => ({
    key: String(isScalar(key) ? key.value : key),
    line: lineOf(key),
  }));
  // Lines are blanked rather than removed, so that a mistake is reported where it stands.
  const isKept = (line: number): boolean => {
    const own = keys.filter((key) => key.line === keys.findLast((above) => above.line <= line)?.line);
    return own.length === 0 || own.some(({ key }) => key === 'instructions');
  };
  const kept = text.split('\n').map((line, at) => (isKept(at + 1) ? line : ''));
  const listed = document.get('instructions', true);
  return {
    instructions: parseRepoConfig(kept.join('\n')).instructions.map((instruction, at) => ({
      ...instruction,
      line: lineOf(isSeq(listed) && listed.items[at]),
    })),
    otherKeys: keys.filter(({ key }) => key !== 'instructions'),
  };
}
