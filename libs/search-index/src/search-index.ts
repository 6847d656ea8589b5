/** A text's direction in one model's space. Vectors of different models are never compared. */
export interface Embedding {
  readonly model: string;
  readonly vector: Float32Array;
}

/** What an entry says, and where it was said. Both have the model's length. */
export interface Vectors {
  readonly text: Float32Array;
  readonly path?: Float32Array;
}
export type VectorName = keyof Vectors;

export interface Entry {
  readonly id: string;
  /** Changes whenever the entry does, so that a stale one can be found without reading it. */
  readonly fingerprint: string;
  /** What keyword search matches, with repeats: lower-case letters, marks and digits, as from `termsOf`. */
  readonly terms: readonly string[];
  /** Any strings, matched exactly, such as `shelf:rule` or `file:src/tax.ts`. */
  readonly tags: readonly string[];
  /** Every vector has length 1. */
  readonly embedding?: { readonly model: string; readonly vectors: Vectors };
}

export interface EntrySummary {
  readonly id: string;
  readonly fingerprint: string;
  /** The model that embedded it, if any has. */
  readonly model: string | undefined;
}

/** An entry must meet every condition given. An empty `anyTag` or `ids` lets nothing through. */
export interface Filter {
  readonly allTags?: readonly string[];
  readonly anyTag?: readonly string[];
  readonly ids?: readonly string[];
}

/** The filter applies before the limit. */
export interface Selection {
  readonly filter?: Filter;
  readonly limit: number;
}

/** The nearest by one named vector, scored by cosine. The query may have any length but 0. */
export interface VectorSearch extends Selection {
  readonly by: 'vector';
  readonly name: VectorName;
  readonly query: Embedding;
}

/**
 * Entries that hold one of the terms. Rare terms count for more, and one that thousands hold may be ignored
 * beside them, unless the filter names ids. Scores compare only within one answer.
 */
export interface TermSearch extends Selection {
  readonly by: 'terms';
  readonly terms: readonly string[];
}

/** Whatever passes the filter, each scored 0, in an order that stays the same from call to call. */
export interface FilterSearch extends Selection {
  readonly by: 'filter';
}

export type Search = VectorSearch | TermSearch | FilterSearch;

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
 * Dense, keyword and tag search, always within one scope. It holds nothing that the records cannot give again.
 * A write is searchable once it resolves. Any call may reject with `IndexLost`.
 */
export abstract class SearchIndex {
  /** Replaces entries whole: one that comes without an embedding loses the one it had. */
  abstract upsert(scope: string, entries: readonly Entry[]): Promise<void>;
  /** Erases their terms, tags and vectors as thoroughly as the store allows. */
  abstract remove(scope: string, ids: readonly string[]): Promise<void>;
  /** Those of `ids` that it holds, or the whole scope, in no set order. */
  abstract summarise(scope: string, ids?: readonly string[]): Promise<EntrySummary[]>;

  /** One list for each search, best first. A remote index answers them all in one round trip. */
  abstract search(scope: string, searches: readonly Search[]): Promise<Hit[][]>;
  /**
   * The vectors of entries that `model` embedded, by id. Where the limit cuts them short, the choice stays the
   * same from call to call and does not follow the order of writing, so it serves as a sample.
   */
  abstract vectors(scope: string, model: string, selection: Selection): Promise<Map<string, Vectors>>;

  /** Notes what the scope is up to date with. The next `upsert` or `remove` in it erases the note. */
  abstract stamp(scope: string, stamp: string): Promise<void>;
  abstract state(scope: string): Promise<ScopeState>;

  /** Frees the bytes of all that was deleted or overwritten, where the store can be told to. It may be slow. */
  abstract compact(): Promise<void>;

  abstract close(): Promise<void>;
}
