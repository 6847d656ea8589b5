import type { Language } from '@precedent/source';

export interface Query {
  /** ast-grep's own, which it checks itself. */
  readonly config: { readonly rule: object };
  /** Texts in which each `$NAME` is to become what it matched. */
  readonly templates: readonly string[];
}

export interface Job {
  readonly language: Language;
  readonly text: string;
  readonly queries: readonly Query[];
}

export interface Match {
  readonly line: number;
  readonly endLine: number;
  readonly texts: readonly string[];
}

/** The host says `ready` once it has started and once it has parsed a job's text, and then answers each query. */
export type Reply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'found'; readonly matches: readonly Match[] }
  | { readonly kind: 'invalid' | 'failed'; readonly message: string };
