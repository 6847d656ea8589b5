import { Injectable } from '@nestjs/common';
import { isIgnored } from '@precedent/change';
import { ThreadRow, type ListedPull, type PullRef } from '@precedent/contracts';
import type { Comment, Thread } from '@precedent/hosts';
import { redactFields } from '@precedent/redaction';
import { clip } from '../change/clip.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { baseConfig } from '../pinned/config.js';
import { finishedThreads } from './discussion-facts.js';
import { Discussion } from './discussion.js';
import { readMessage } from './messages.js';
import { Teachers } from './teachers.service.js';
import { ThreadCode, type Code } from './thread-code.service.js';

/** Together well under the limit for one memory. */
const LIMIT = { comments: 12, commentLength: 4000, hunkLines: 40, hunkLength: 4000 };

/** Turns finished threads between people into rows for memory. Only what teachers said in them is kept. */
@Injectable()
export class FinishedThreads {
  constructor(
    private readonly teachers: Teachers,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
    private readonly code: ThreadCode,
  ) {}

  async read(ref: PullRef, pull: ListedPull): Promise<ThreadRow[]> {
    const discussion = await Discussion.read(await this.hosts.of(ref), ref);
    const taught = new Map<Thread, Comment[]>();
    for (const thread of await this.outsideIgnored(ref, finishedThreads(discussion, pull))) {
      const comments = await this.taught(ref, discussion, thread);
      if (comments.length > 0) taught.set(thread, comments);
    }
    const anchors = [...taught.keys()].flatMap(({ anchor }) => anchor ?? []);
    // Until the merge, nobody knows what the code will become.
    const code = pull.state === 'merged' ? await this.code.read(ref, anchors) : undefined;
    const rows: ThreadRow[] = [];
    for (const [thread, comments] of taught)
      rows.push(await rowOf(pull, thread, comments, thread.anchor && code?.get(thread.anchor)));
    return rows;
  }

  /** A thread quotes its file, and a model reads what is remembered. */
  private async outsideIgnored(ref: PullRef, threads: readonly Thread[]): Promise<readonly Thread[]> {
    if (threads.every(({ anchor }) => !anchor)) return threads;
    const { store, commit } = await this.mirrors.defaultBranch(await this.hosts.of(ref), ref);
    const config = await baseConfig(store.git, commit);
    return threads.filter(({ anchor }) => !isIgnored(anchor?.path, config));
  }

  private async taught(ref: PullRef, discussion: Discussion, thread: Thread): Promise<Comment[]> {
    const comments: Comment[] = [];
    for (const { comment, about } of discussion.said.filter((said) => said.thread === thread)) {
      const isToTheBot = about.length > 0 || readMessage(comment.body, discussion.self).command !== undefined;
      if (!isToTheBot && comment.body.trim() && (await this.teachers.include(ref, comment.author)))
        comments.push(comment);
    }
    // How it began, and how it came out.
    return comments.filter((_, at) => at === 0 || at > comments.length - LIMIT.comments);
  }
}

async function rowOf(
  pull: ListedPull,
  { anchor, comments: [first] }: Thread,
  comments: readonly Comment[],
  code: Code | undefined,
): Promise<ThreadRow> {
  const whole: ThreadRow = {
    kind: 'thread',
    id: `${pull.number}/${first.id}`,
    pr: pull.number,
    url: first.url,
    path: anchor?.path,
    hunk: anchor?.hunk,
    author: pull.author.login,
    createdAt: first.createdAt,
    comments: comments.map(({ author, createdAt, body }) => ({
      author: author.login,
      isMaintainer: true,
      createdAt,
      body,
    })),
    merged: pull.state === 'open' ? undefined : pull.state === 'merged',
    ...code,
  };
  const row = await redactFields(ThreadRow, whole);
  return {
    ...row,
    hunk: row.hunk?.split('\n').slice(-LIMIT.hunkLines).join('\n').slice(-LIMIT.hunkLength).toWellFormed(),
    comments: row.comments.map((comment) => ({
      ...comment,
      body: clip(comment.body ?? '', LIMIT.commentLength),
    })),
  };
}
