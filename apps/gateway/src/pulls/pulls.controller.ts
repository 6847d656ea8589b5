import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  digest,
  DigestPullActivity,
  HostedPull,
  ListedPull,
  ListPulls,
  LocatePull,
  MayTeach,
  PinPull,
  PinPullAtUrl,
  ReadFinishedThreads,
  ReadMessage,
  ReadPull,
  ReadVotes,
  type ChangeRef,
  type InputOf,
  type OutputOf,
  type ThreadRow,
} from '@precedent/contracts';
import { inBackground } from '@precedent/hosts';
import pLimit from 'p-limit';
import { Hosts } from '../hosts/hosts.service.js';
import { factsOf, redactedMessage } from './discussion-facts.js';
import { Discussion } from './discussion.js';
import { FinishedThreads } from './finished-threads.service.js';
import { readPull, RecentReads } from './recent-reads.js';
import { PullChanges } from './pull-changes.service.js';
import { PullLeases } from './pull-leases.service.js';
import { Teachers } from './teachers.service.js';

const READS_AT_ONCE = 4;

/** Reads pull requests. A host's answer is parsed before it is passed on, which drops its unredacted text. */
@Controller()
export class PullsController {
  constructor(
    private readonly hosts: Hosts,
    private readonly changes: PullChanges,
    private readonly leases: PullLeases,
    private readonly recentReads: RecentReads,
    private readonly teachers: Teachers,
    private readonly finishedThreads: FinishedThreads,
  ) {}

  @MessagePattern(ReadPull.name)
  async read(@Payload() { ref }: InputOf<typeof ReadPull>): Promise<OutputOf<typeof ReadPull>> {
    const host = await this.hosts.of(ref);
    const { pull, discussion } = await this.leases.inTurn(ref, async () => {
      const read = await readPull(host, ref);
      this.recentReads.keep(ref, read);
      return read;
    });
    return {
      scope: this.hosts.scopeOf(ref),
      pull: HostedPull.parse(pull),
      discussion: factsOf(discussion, pull),
    };
  }

  @MessagePattern(PinPull.name)
  pin(@Payload() { ref, pull }: InputOf<typeof PinPull>): Promise<ChangeRef> {
    return this.changes.pin(ref, pull);
  }

  @MessagePattern(PinPullAtUrl.name)
  async pinAtUrl(@Payload() { url }: InputOf<typeof PinPullAtUrl>): Promise<OutputOf<typeof PinPullAtUrl>> {
    const ref = this.hosts.pullAt(url);
    this.recentReads.take(ref);
    const pull = await (await this.hosts.of(ref)).pull(ref);
    return {
      change: await this.changes.pin(ref, pull),
      scope: this.hosts.scopeOf(ref),
      visibility: pull.visibility,
    };
  }

  @MessagePattern(ReadMessage.name)
  async message(
    @Payload() { ref, commentId }: InputOf<typeof ReadMessage>,
  ): Promise<OutputOf<typeof ReadMessage>> {
    return redactedMessage(await Discussion.read(await this.hosts.of(ref), ref), commentId);
  }

  @MessagePattern(ReadVotes.name)
  async votes(@Payload() { ref, comments }: InputOf<typeof ReadVotes>): Promise<OutputOf<typeof ReadVotes>> {
    const host = await this.hosts.of(ref);
    return pLimit(READS_AT_ONCE).map(comments, (comment) => host.votes(ref, { ...comment, body: '' }));
  }

  @MessagePattern(MayTeach.name)
  mayTeach(@Payload() { repository, account }: InputOf<typeof MayTeach>): Promise<boolean> {
    return this.teachers.include(repository, account);
  }

  @MessagePattern(ReadFinishedThreads.name)
  threads(@Payload() request: InputOf<typeof ReadFinishedThreads>): Promise<ThreadRow[]> {
    const read = (): Promise<ThreadRow[]> => this.finishedThreads.read(request.ref, request.pull);
    return request.inBackground ? inBackground(read) : read();
  }

  @MessagePattern(ListPulls.name)
  async list(
    @Payload() { repository, order, cursor }: InputOf<typeof ListPulls>,
  ): Promise<OutputOf<typeof ListPulls>> {
    const host = await this.hosts.of(repository);
    const { items, next } = await inBackground(() => host.pulls(repository, order, cursor));
    return { items: items.map((pull) => ListedPull.parse(pull)), next };
  }

  @MessagePattern(DigestPullActivity.name)
  activity(@Payload() { ref }: InputOf<typeof DigestPullActivity>): Promise<string> {
    return inBackground(async () => {
      const host = await this.hosts.of(ref);
      const { findings, said, threads } = await Discussion.read(host, ref);
      const votes = [];
      for (const { comment } of findings)
        votes.push(comment.mayHaveVotes ? await host.votes(ref, comment) : []);
      return digest([
        votes,
        said.map(({ comment }) => comment.id),
        threads.map(({ isResolved }) => isResolved),
      ]);
    });
  }

  @MessagePattern(LocatePull.name)
  locatePull(@Payload() { url }: InputOf<typeof LocatePull>): OutputOf<typeof LocatePull> {
    const pull = this.hosts.pullAt(url);
    return { pull, scope: this.hosts.scopeOf(pull) };
  }
}
