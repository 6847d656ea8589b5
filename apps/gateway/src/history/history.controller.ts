import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  DescribeCommits,
  FilterAncestors,
  FindCommit,
  ListCommits,
  ReadCommits,
  type ChangeRef,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { commitPages } from '@precedent/hosts';
import type { Past } from '../change/change-reader.js';
import { Changes } from '../changes.service.js';
import { Hosts } from '../hosts/hosts.service.js';

/** What the graph service asks of the commits behind a change. */
@Controller()
export class HistoryController {
  constructor(
    private readonly changes: Changes,
    private readonly hosts: Hosts,
  ) {}

  @MessagePattern(ListCommits.name)
  async list(
    @Payload() { change, limit }: InputOf<typeof ListCommits>,
  ): Promise<OutputOf<typeof ListCommits>> {
    return (await this.ask(change, (past) => past.list(limit))) ?? { commits: [], shallow: false };
  }

  @MessagePattern(DescribeCommits.name)
  async describe(
    @Payload() { scope, change, commits }: InputOf<typeof DescribeCommits>,
  ): Promise<OutputOf<typeof DescribeCommits>> {
    const pages = commitPages(scope, this.hosts.sites);
    const described = (await this.ask(change, (past) => past.describe(commits))) ?? [];
    return { commits: described.map((commit) => ({ ...commit, url: pages && pages + commit.id })) };
  }

  @MessagePattern(ReadCommits.name)
  async read(@Payload() input: InputOf<typeof ReadCommits>): Promise<OutputOf<typeof ReadCommits>> {
    return (await this.ask(input.change, (past) => past.read(input))) ?? { commits: [] };
  }

  @MessagePattern(FindCommit.name)
  async find(@Payload() input: InputOf<typeof FindCommit>): Promise<OutputOf<typeof FindCommit>> {
    return { commit: await this.ask(input.change, (past) => past.find(input)) };
  }

  @MessagePattern(FilterAncestors.name)
  async ancestors(
    @Payload() { change, commits }: InputOf<typeof FilterAncestors>,
  ): Promise<OutputOf<typeof FilterAncestors>> {
    return { commits: (await this.ask(change, (past) => past.ancestors(commits))) ?? [] };
  }

  private ask<T>(change: ChangeRef, question: (past: Past) => Promise<T>): Promise<T | undefined> {
    return this.changes.read(change, async (reader) => {
      const past = await reader.past?.();
      return past && question(past);
    });
  }
}
