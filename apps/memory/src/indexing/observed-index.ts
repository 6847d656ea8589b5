import {
  SearchIndex,
  type Entry,
  type EntrySummary,
  type Hit,
  type ScopeState,
  type Search,
  type Selection,
  type Vectors,
} from '@precedent/search-index';
import { inStore } from '@precedent/telemetry';

/** Gives every call a span and a time, whichever adapter is behind it. */
export class ObservedIndex extends SearchIndex {
  constructor(private readonly index: SearchIndex) {
    super();
  }

  upsert(scope: string, entries: readonly Entry[]): Promise<void> {
    return inStore('index', 'upsert', { entries: entries.length }, () => this.index.upsert(scope, entries));
  }

  remove(scope: string, ids: readonly string[]): Promise<void> {
    return inStore('index', 'remove', { entries: ids.length }, () => this.index.remove(scope, ids));
  }

  summarise(scope: string, ids?: readonly string[]): Promise<EntrySummary[]> {
    return inStore('index', 'summarise', {}, () => this.index.summarise(scope, ids));
  }

  search(scope: string, searches: readonly Search[]): Promise<Hit[][]> {
    return inStore('index', 'search', { searches: searches.length }, () =>
      this.index.search(scope, searches),
    );
  }

  vectors(scope: string, model: string, selection: Selection): Promise<Map<string, Vectors>> {
    return inStore('index', 'vectors', {}, () => this.index.vectors(scope, model, selection));
  }

  stamp(scope: string, stamp: string): Promise<void> {
    return inStore('index', 'stamp', {}, () => this.index.stamp(scope, stamp));
  }

  state(scope: string): Promise<ScopeState> {
    return inStore('index', 'state', {}, () => this.index.state(scope));
  }

  compact(): Promise<void> {
    return inStore('index', 'compact', {}, () => this.index.compact());
  }

  close(): Promise<void> {
    return this.index.close();
  }
}
