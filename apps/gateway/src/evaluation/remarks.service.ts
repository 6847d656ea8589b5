import { Injectable } from '@nestjs/common';
import { isIgnored } from '@precedent/change';
import { PullRemark, type InputOf, type OutputOf, type ReadRemarks } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { Hosts } from '../hosts/hosts.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { baseConfig } from '../pinned/config.js';
import { Discussion } from '../pulls/discussion.js';
import { readMessage } from '../pulls/messages.js';
import { Teachers } from '../pulls/teachers.service.js';

/** Reads what a pull request's reviewers said on its lines, to score a review against. */
@Injectable()
export class Remarks {
  constructor(
    private readonly teachers: Teachers,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  async read({ ref, pull }: InputOf<typeof ReadRemarks>): Promise<OutputOf<typeof ReadRemarks>> {
    const host = await this.hosts.of(ref);
    const discussion = await Discussion.read(host, ref);
    const opened = discussion.threads.flatMap(({ anchor, comments: [first] }) =>
      anchor && discussion.isPerson(first.author) && first.author.id !== pull.author.id
        ? { anchor, first }
        : [],
    );
    if (opened.length === 0) return { remarks: [], isQuiet: true };

    const tip = await this.mirrors.defaultBranch(host, ref);
    const config = await baseConfig(tip.store.git, tip.commit);
    const remarks: PullRemark[] = [];
    for (const { anchor, first } of opened) {
      const { path, hunk = '', commit } = anchor;
      const { url, body: text, createdAt, author } = first;
      const isToTheBot = readMessage(text, discussion.self).command !== undefined;
      if (isToTheBot || isIgnored(path, config) || !(await this.teachers.include(ref, author))) continue;
      remarks.push({ ...(await redactFields(PullRemark, { url, path, hunk, text, createdAt })), commit });
    }
    return { remarks, isQuiet: false };
  }
}
