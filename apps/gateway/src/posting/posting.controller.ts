import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  PostNote,
  PostReply,
  PostReview,
  RestateFinding,
  Review,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { renderReply } from '@precedent/report';
import { Hosts } from '../hosts/hosts.service.js';
import { Patches } from '../patch/patches.service.js';
import { findComment } from '../pulls/discussion-facts.js';
import { Discussion } from '../pulls/discussion.js';
import { marked } from '../pulls/markers.js';
import { PullLeases } from '../pulls/pull-leases.service.js';
import { restated } from './comments.js';
import { ReviewPoster } from './review-poster.service.js';

/** Every write to a host. Each reads the discussion in the same turn, so a repeated request writes nothing twice. */
@Controller()
export class PostingController {
  constructor(
    private readonly hosts: Hosts,
    private readonly leases: PullLeases,
    private readonly patches: Patches,
    private readonly poster: ReviewPoster,
  ) {}

  @MessagePattern(PostReview.name)
  async review(
    @Payload() { ref, head, review }: InputOf<typeof PostReview>,
  ): Promise<OutputOf<typeof PostReview>> {
    if (!('storedAs' in review)) return this.poster.show(ref, head, review);
    const json = await this.patches.takeParts(review.storedAs, review.parts);
    return this.poster.show(ref, head, Review.parse(JSON.parse(json)));
  }

  @MessagePattern(PostReply.name)
  async reply(
    @Payload() { ref, commentId, text, citations }: InputOf<typeof PostReply>,
  ): Promise<OutputOf<typeof PostReply>> {
    const host = await this.hosts.of(ref);
    await this.leases.inTurn(ref, async () => {
      const discussion = await Discussion.read(host, ref);
      const { thread, comment } = findComment(discussion, commentId);
      if (discussion.hasAnswered(comment)) return;
      await host.reply(ref, thread, marked(renderReply(text, citations), { is: 'reply', to: commentId }));
    });
    return {};
  }

  @MessagePattern(PostNote.name)
  async note(@Payload() { ref, noteId, text }: InputOf<typeof PostNote>): Promise<OutputOf<typeof PostNote>> {
    const host = await this.hosts.of(ref);
    await this.leases.inTurn(ref, async () => {
      if ((await Discussion.read(host, ref)).hasAnswered({ id: noteId })) return;
      await host.post(ref, marked(renderReply(text), { is: 'reply', to: noteId }));
    });
    return {};
  }

  @MessagePattern(RestateFinding.name)
  async restate(
    @Payload() { ref, head, findingId, state }: InputOf<typeof RestateFinding>,
  ): Promise<OutputOf<typeof RestateFinding>> {
    const host = await this.hosts.of(ref);
    await this.leases.inTurn(ref, async () => {
      const { findings } = await Discussion.read(host, ref);
      const posted = findings.find(({ finding }) => finding.id === findingId);
      if (!posted || posted.finding.state === state) return;
      await host.edit(
        ref,
        posted.thread,
        posted.comment,
        restated(posted, { ...posted.finding, state }, head),
      );
    });
    return {};
  }
}
