import { Injectable } from '@nestjs/common';
import { RepositoryRef, type PullRef } from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

/** Reactions are polled for, which costs quota, so only while a finding is fresh. */
const POLLED_FOR_MS = 3 * 24 * 60 * 60 * 1000;

const Watched = z.object({
  repository: RepositoryRef,
  /** Everything that happened before this has been noticed. A new repository's past is left to `learn`. */
  sweptAt: z.iso.datetime(),
  /** The pull requests that have comments for people to react to, and until when. */
  polled: z.array(z.object({ number: z.int(), until: z.iso.datetime() })),
});
export type Watched = z.infer<typeof Watched>;

export const WATCHED_REPOSITORIES: RecordKind<Watched> = {
  name: 'watched-repositories',
  schema: Watched,
  backup: 'bookkeeping',
};

/** The repositories that the sweep looks at. */
@Injectable()
export class Watchlist {
  private readonly watched: Collection<Watched>;

  constructor(records: Records) {
    this.watched = records.collection(WATCHED_REPOSITORIES);
  }

  all(): Promise<Watched[]> {
    return Array.fromAsync(this.watched.list(), ({ value }) => value);
  }

  async add({ host, owner, name }: RepositoryRef): Promise<void> {
    const repository = { host, owner, name };
    await this.watched.update(
      keyOf(repository),
      (known) => known ?? { repository, sweptAt: new Date().toISOString(), polled: [] },
    );
  }

  /** Does nothing for a repository that is not watched, such as one that a command has posted to. */
  async poll({ number, ...repository }: PullRef, isWanted: boolean): Promise<void> {
    const until = new Date(Date.now() + POLLED_FOR_MS).toISOString();
    await this.watched.update(keyOf(repository), (known) => {
      const others = known?.polled.filter((pull) => pull.number !== number) ?? [];
      if (!known || (!isWanted && others.length === known.polled.length)) return known;
      return { ...known, polled: isWanted ? [...others, { number, until }] : others };
    });
  }

  async markSwept(repository: RepositoryRef, sweptAt: string): Promise<void> {
    await this.watched.update(
      keyOf(repository),
      (known) => known && { ...known, sweptAt, polled: known.polled.filter(({ until }) => until > sweptAt) },
    );
  }
}
