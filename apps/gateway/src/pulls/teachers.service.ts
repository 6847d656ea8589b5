import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import { Settings } from '@precedent/config';
import type { RepositoryRef } from '@precedent/contracts';
import { isListed, keyOf, type Account } from '@precedent/hosts';
import { z } from 'zod';
import { Hosts } from '../hosts/hosts.service.js';

/** How long it takes for a change of access to be noticed. */
const REMEMBERED_MS = 5 * 60_000;

/** Who may change the memory: people with write access, and those whom an operator lists. */
@Injectable()
export class Teachers {
  private readonly access: CacheSpace<boolean>;

  constructor(
    private readonly settings: Settings,
    private readonly hosts: Hosts,
    cache: Cache,
  ) {
    this.access = cache.space({ name: 'write-access', version: 1, schema: z.boolean() });
  }

  async include({ host: kind, owner, name }: RepositoryRef, account: Account): Promise<boolean> {
    const repository = { host: kind, owner, name };
    const host = await this.hosts.of(repository);
    if (account.isBot || account.id === (await host.self(repository))?.id) return false;
    if (isListed(this.settings.hosts.teachers, kind, account)) return true;

    const key = [host.webUrl, ...keyOf(repository), account.id];
    const known = await this.access.get(key);
    if (known !== undefined) return known;
    const canWrite = (await host.canWrite(repository, account)) ?? false;
    await this.access.set(key, canWrite, REMEMBERED_MS);
    return canWrite;
  }
}
