import type { Citation, Memory, RecalledMemory, Review } from '@precedent/contracts';
import { estimateTokens } from '../model/model.js';

const MAX_MEMORIES = 8;
const MAX_TOKENS = 4000;
const TEXT_CHARS = 1500;
const CODE_CHARS = 600;

/** The memories that bear on each changed file, by path. */
export type Recalled = ReadonlyMap<string, readonly RecalledMemory[]>;

/** The few best memories for these files: a handful of apt ones beat many. */
export function bestFor(recalled: Recalled, paths: readonly string[]): Memory[] {
  const ranked = paths.flatMap((path) => recalled.get(path) ?? []).sort((a, b) => b.score - a.score);
  const chosen = new Map<string, Memory>();
  let tokens = 0;
  for (const memory of ranked) {
    if (chosen.has(memory.id)) continue;
    const { text, code = '' } = abridge(memory);
    tokens += estimateTokens(text + code);
    if (chosen.size === MAX_MEMORIES || tokens > MAX_TOKENS) break;
    chosen.set(memory.id, memory);
  }
  return [...chosen.values()];
}

/** A thread's outcome is at its end, as is the line that it was about. */
export function abridge(memory: Memory): Memory {
  const { text, code } = memory;
  const half = TEXT_CHARS / 2;
  return {
    ...memory,
    text: text.length > TEXT_CHARS ? `${text.slice(0, half)} […] ${text.slice(-half)}`.toWellFormed() : text,
    code: code?.slice(-CODE_CHARS).toWellFormed(),
  };
}

export function citationOf(memory: Memory): Citation {
  const label = memory.pr === undefined ? memory.title : `${memory.title} (#${memory.pr})`;
  return { memoryId: memory.id, label, url: memory.url };
}

export function listPrecedents(recalled: Recalled): Review['precedents'] {
  const paths = [...recalled.keys()];
  return bestFor(recalled, paths).map((memory) => ({
    ...citationOf(memory),
    kind: memory.kind,
    paths: paths.filter((path) => recalled.get(path)?.some(({ id }) => id === memory.id)),
  }));
}

/** Names the memories that one conversation was given M1…Mn. A citation can name nothing else. */
export class Labels {
  private readonly memories: Memory[] = [];

  labelOf(memory: Memory): string {
    const known = this.memories.findIndex(({ id }) => id === memory.id);
    return `M${known >= 0 ? known + 1 : this.memories.push(memory)}`;
  }

  resolve(label: string): Memory | undefined {
    const number = /^\[?M(\d+)\]?$/i.exec(label.trim())?.[1];
    return this.memories[Number(number) - 1];
  }
}
