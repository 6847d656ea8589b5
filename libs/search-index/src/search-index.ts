/** A text's direction in one model's space. Vectors of different models are never compared. */
export interface Embedding {
  readonly model: string;
  readonly vector: Float32Array;
}

export interface Entry {
  readonly id: string;
  /** Changes whenever the text does, so that a stale entry can be found without reading it. */
  readonly fingerprint: string;
  /** What keyword search matches. Only its terms are kept. */
  readonly text: string;
  readonly embedding?: Embedding;
}

export interface EntrySummary {
  readonly id: string;
  readonly fingerprint: string;
  /** The model that embedded it, if any has. */
  readonly model: string | undefined;
}

export interface Hit {
  readonly id: string;
  /** Higher is better. */
  readonly score: number;
}

export interface ScopeState {
  readonly size: number;
  readonly stamp: string | undefined;
}

/** The index found itself damaged and started again, empty. Fill it and repeat the work. */
export class IndexLost extends Error {
  override readonly name = 'IndexLost';
}

/**
 * Dense and keyword search, always within one scope. It holds nothing that the records cannot give again.
 * A write is searchable once it resolves. Any call may reject with `IndexLost`.
 */
export abstract class SearchIndex {
  /** Replaces entries whole: one that comes without an embedding loses the one it had. */
  abstract upsert(scope: string, entries: readonly Entry[]): Promise<void>;
  abstract remove(scope: string, ids: readonly string[]): Promise<void>;
  /** Those of `ids` that it holds, or the whole scope, in no set order. */
  abstract summarise(scope: string, ids?: readonly string[]): Promise<EntrySummary[]>;

  /** Best first, scored by cosine. */
  abstract searchDense(scope: string, query: Embedding, limit: number): Promise<Hit[]>;
  /** Entries that share a term with `text`, best first. Scores compare only within one answer. */
  abstract searchKeywords(scope: string, text: string, limit: number): Promise<Hit[]>;

  /** Notes what the scope is up to date with. The next `upsert` or `remove` in it erases the note. */
  abstract stamp(scope: string, stamp: string): Promise<void>;
  abstract state(scope: string): Promise<ScopeState>;

  abstract close(): Promise<void>;
}
