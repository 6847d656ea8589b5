import { digest, isForFinder, type Memory, type RecalledMemory } from '@precedent/contracts';
import { estimateTokens } from '../model/model.js';

/** Each kind of memory has its own limit, so that none can crowd out another. */
const ROOM = {
  code: { memories: 8, tokens: 3000 },
  patterns: { memories: 2, tokens: 500 },
};
const TEXT_CHARS = 1500;
const CODE_CHARS = 600;

export interface Recalled {
  /** The memories that bear on each changed file. */
  readonly byPath: ReadonlyMap<string, readonly RecalledMemory[]>;
  /** Their ids, by the file and symbol that they were recalled for: see `symbolKey`. */
  readonly bySymbol: ReadonlyMap<string, readonly string[]>;
  /** The lessons that keep coming up for an author who asked to be told. */
  readonly patterns: readonly Memory[];
}

export const NOTHING_RECALLED: Recalled = { byPath: new Map(), bySymbol: new Map(), patterns: [] };

export function onlyRecalled(recalled: Recalled, isWanted: (memory: Memory) => boolean): Recalled {
  const byPath = [...recalled.byPath].map(([path, memories]) => [path, memories.filter(isWanted)] as const);
  return { ...recalled, byPath: new Map(byPath) };
}

export function symbolKey({ path, symbol = '' }: { path: string; symbol?: string }): string {
  return `${path}\0${symbol}`;
}

/** Changes with anything that a prompt or a citation shows of a memory, and when it is no longer in force. */
export function memoryDigest({
  id,
  kind,
  status,
  title,
  text,
  reason,
  reach,
  path,
  code,
  pr,
  url,
}: Memory): string {
  return digest([id, kind, status, title, text, reason, reach, path, code, pr, url], 12);
}

/** The few best memories for these files: a handful of apt ones beat many. */
export function bestFor(recalled: Recalled, paths: readonly string[]): Memory[] {
  return fitting(rankedFor(recalled, paths).filter(isForFinder), ROOM.code);
}

function rankedFor({ byPath }: Recalled, paths: readonly string[]): Memory[] {
  return paths.flatMap((path) => byPath.get(path) ?? []).sort((a, b) => b.score - a.score);
}

export function patternsFor({ patterns }: Recalled): Memory[] {
  return fitting(patterns.filter(isForFinder), ROOM.patterns);
}

function fitting(ranked: readonly Memory[], room: { memories: number; tokens: number }): Memory[] {
  const chosen = new Map<string, Memory>();
  let tokens = 0;
  for (const memory of ranked) {
    const { text, reason = '', code = '' } = abridge(memory);
    const size = estimateTokens(text + reason + code);
    if (chosen.has(memory.id) || chosen.size === room.memories || tokens + size > room.tokens) continue;
    chosen.set(memory.id, memory);
    tokens += size;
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
    reason: memory.reason?.slice(0, half).toWellFormed(),
    code: code?.slice(-CODE_CHARS).toWellFormed(),
  };
}

/** Names the memories that one conversation was given M1…Mn. A citation can name nothing else. */
export class MemoryLabels {
  private readonly memories: Memory[] = [];

  get given(): readonly Memory[] {
    return this.memories;
  }

  labelOf(memory: Memory): string {
    const known = this.memories.findIndex(({ id }) => id === memory.id);
    return `M${known >= 0 ? known + 1 : this.memories.push(memory)}`;
  }

  resolve(label: string): Memory | undefined {
    const number = /^\[?M(\d+)\]?$/i.exec(label.trim())?.[1];
    return this.memories[Number(number) - 1];
  }
}
