import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { GetMemory, hasCode, PATIENTLY, StoreRows, type ChangeRow, type Memory } from '@precedent/contracts';
import type { Commits } from './commits.js';
import type { Episode } from './mined-history.store.js';
import { rowOf, sourceIdOf } from './mining/rows.js';

/** Stores reverts and fixes as memories, so that findings can cite them. */
@Injectable()
export class CommitMemories {
  constructor(private readonly bus: Bus) {}

  async retain(
    source: Commits,
    episodes: readonly Episode[],
    by = 'precedent',
  ): Promise<{ added: number; notices: string[] }> {
    const ids = episodes.flatMap(({ commit, target }) => (target ? [commit, target] : [commit]));
    const described = new Map(
      (await source.describe([...new Set(ids)])).map((commit) => [commit.id, commit]),
    );
    const rows: ChangeRow[] = [];
    for (const kind of ['revert', 'fix'] as const) {
      const some = episodes.filter((episode) => episode.kind === kind);
      const wanted = some.map(({ commit, prints }) => ({
        id: commit,
        paths: prints.flatMap(({ paths }) => paths),
      }));
      for await (const { id, files } of source.read(wanted, kind === 'fix')) {
        const [episode, commit] = [some.find((each) => each.commit === id), described.get(id)];
        if (episode && commit)
          rows.push(rowOf({ episode, commit, target: described.get(episode.target ?? ''), files }));
      }
    }
    if (rows.length === 0) return { added: 0, notices: [] };
    return this.bus.request(StoreRows, { scope: source.scope, rows, by, automatic: true }, PATIENTLY);
  }

  /** What a finding can cite, retained now if `learn` left it out. Undefined once it is retired or forgotten. */
  async citable(source: Commits, episode: Episode): Promise<Memory | undefined> {
    let memory = await this.find(source.scope, episode);
    if (!memory && !episode.retained) {
      await this.retain(source, [episode]);
      memory = await this.find(source.scope, episode);
    }
    return memory?.status === 'active' ? memory : undefined;
  }

  private async find(scope: string, episode: Episode): Promise<Memory | undefined> {
    try {
      return await this.bus.request(GetMemory, { scope, id: sourceIdOf(episode) });
    } catch (error) {
      if (hasCode(error, 'not-found')) return undefined;
      throw error;
    }
  }
}
