import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { digest, LIMITS, ListTree, type ChangeRef, type Scope, type TreeFile } from '@precedent/contracts';
import { LRUCache } from 'lru-cache';
import type { Facts } from './facts.js';
import { FactStore, keyOf, type KnownFacts } from './facts.store.js';
import { ImportGraph } from './import-graph.js';
import { formatOf } from './reading/read-facts.js';

const KEPT_REPOSITORIES = 4;
const UNREAD: Facts = { is: 'unread' };
const IGNORED: Facts = { is: 'unread', ignored: true };

export interface Indexed {
  readonly graph: ImportGraph;
  /** The files of the change's base, by path. */
  readonly baseTree: ReadonlyMap<string, TreeFile>;
  /** The files that have no text to be had, though they may yet be fetched. */
  readonly lacking: readonly TreeFile[];
  /** How many blobs were new. */
  readonly parsed: number;
}

interface Built extends Indexed {
  readonly key: string;
  readonly base: string | undefined;
  /** The paths at which its head differs from its base. */
  readonly changed: readonly string[];
}

interface Repository {
  readonly known: KnownFacts;
  latest?: Built;
  /** Reviews of one repository take turns, so that none parses what another is parsing. */
  queue: Promise<unknown>;
}

/** Builds the import graph of a change's head, from what it knows of the last one. */
@Injectable()
export class Indexer {
  private readonly repositories = new LRUCache<Scope, Repository>({ max: KEPT_REPOSITORIES });

  constructor(
    private readonly bus: Bus,
    private readonly store: FactStore,
  ) {}

  /** `changedFiles` saves a request, if the caller has listed the changed files already. */
  index(scope: Scope, change: ChangeRef, changedFiles?: readonly TreeFile[]): Promise<Indexed> {
    const repository: Repository = this.repositories.get(scope) ?? {
      known: new Map(),
      queue: Promise.resolve(),
    };
    this.repositories.set(scope, repository);

    const indexing = repository.queue.then(() => this.build(scope, change, repository, changedFiles));
    repository.queue = indexing.catch(() => undefined);
    return indexing;
  }

  private async build(
    scope: Scope,
    change: ChangeRef,
    repository: Repository,
    changedFiles?: readonly TreeFile[],
  ): Promise<Built> {
    const key = digest([change]);
    const { known, latest } = repository;
    if (latest?.key === key) return { ...latest, parsed: 0 };

    // On the same base as the last change, only the files that either of them touches are looked at.
    const { base } = change;
    const sibling = latest?.base === base ? latest : undefined;
    const list = async (at: 'base' | 'head', changedOnly: boolean): Promise<Map<string, TreeFile>> =>
      byPath((await this.bus.request(ListTree, { change, at, changedOnly })).files);
    const [baseTree, replaced, written] = await Promise.all([
      sibling?.baseTree ?? list('base', false),
      list('base', true),
      changedFiles ? byPath(changedFiles) : list('head', true),
    ]);
    const changed = [...replaced.keys(), ...written.keys()];
    const stale = sibling
      ? [...sibling.changed, ...sibling.lacking.map(({ path }) => path)]
      : baseTree.keys();
    const paths = [...new Set([...stale, ...changed])];
    const atHead = paths.flatMap(
      (path) => written.get(path) ?? (replaced.has(path) ? undefined : baseTree.get(path)) ?? [],
    );
    const wanted = [...atHead, ...replaced.values()];
    const parsed = await this.store.complete({ scope, change, known, inUse: baseTree }, wanted);

    const lacking: TreeFile[] = [];
    const factsOf = (file: TreeFile): Facts | undefined => {
      if (file.ignored) return formatOf(file.path) && IGNORED;
      const fileKey = keyOf(file);
      if (fileKey === undefined) return undefined;
      const facts = known.get(fileKey);
      if (!facts && file.size <= LIMITS.fileBytes) lacking.push(file);
      return facts ?? UNREAD;
    };
    const files = new Map(sibling?.graph.layout.files);
    const gone = new Set(sibling && paths);
    for (const file of atHead) {
      files.set(file.path, factsOf(file));
      gone.delete(file.path);
    }
    for (const path of gone) files.delete(path);
    const former = new Map(replaced.values().map((file) => [file.path, factsOf(file)]));
    const graph = ImportGraph.of(files, former, latest?.graph);
    return (repository.latest = { key, base, changed, baseTree, lacking, graph, parsed });
  }
}

function byPath(files: readonly TreeFile[]): Map<string, TreeFile> {
  return new Map(files.map((file) => [file.path, file]));
}
