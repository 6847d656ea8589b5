import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { digest, ListTree, type ChangeRef, type Scope, type TreeFile } from '@precedent/contracts';
import type { Facts } from './facts.js';
import { FactStore, keyOf, type KnownFacts } from './facts.store.js';
import { ImportGraph } from './import-graph.js';
import type { Files } from './resolving/layout.js';

const KEPT_REPOSITORIES = 4;
const UNREAD: Facts = { is: 'unread' };

export interface Indexed {
  readonly graph: ImportGraph;
  /** The files at head. */
  readonly tree: readonly TreeFile[];
  /** How many blobs were new. */
  readonly parsed: number;
}

interface Repository {
  readonly known: KnownFacts;
  latest?: { readonly key: string; readonly indexed: Indexed };
  /** Reviews of one repository take turns, so that none parses what another is parsing. */
  queue: Promise<unknown>;
}

/** Builds the import graph of a change's head, from what it knows of the last one. */
@Injectable()
export class Indexer {
  /** Least recently used first. */
  private readonly repositories = new Map<Scope, Repository>();

  constructor(
    private readonly bus: Bus,
    private readonly store: FactStore,
  ) {}

  index(scope: Scope, change: ChangeRef): Promise<Indexed> {
    const repository: Repository = this.repositories.get(scope) ?? {
      known: new Map(),
      queue: Promise.resolve(),
    };
    this.repositories.delete(scope);
    this.repositories.set(scope, repository);
    for (const stale of [...this.repositories.keys()].slice(0, -KEPT_REPOSITORIES))
      this.repositories.delete(stale);

    const indexing = repository.queue.then(() => this.build(scope, change, repository));
    repository.queue = indexing.catch(() => undefined);
    return indexing;
  }

  private async build(scope: Scope, change: ChangeRef, repository: Repository): Promise<Indexed> {
    const key = digest([change]);
    const { known, latest } = repository;
    if (latest?.key === key) return { ...latest.indexed, parsed: 0 };

    const [{ files: tree }, { files: replaced }] = await Promise.all([
      this.bus.request(ListTree, { change, at: 'head' }),
      this.bus.request(ListTree, { change, at: 'base', changedOnly: true }),
    ]);
    const parsed = await this.store.complete(scope, change, [...tree, ...replaced], known);
    const factsOf = (files: readonly TreeFile[]): Files =>
      new Map(
        files.map((file) => {
          const fileKey = keyOf(file);
          return [file.path, fileKey === undefined ? undefined : (known.get(fileKey) ?? UNREAD)];
        }),
      );
    const indexed = {
      graph: ImportGraph.of(factsOf(tree), factsOf(replaced), latest?.indexed.graph),
      tree,
      parsed,
    };
    repository.latest = { key, indexed };
    return indexed;
  }
}
