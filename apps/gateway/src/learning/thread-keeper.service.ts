import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { isIgnored } from '@precedent/change';
import { ImportMemories, inBatches, ThreadRow, type PullRef, type Scope } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { clip } from '../change/clip.js';
import type { Comment, PullSummary, Thread } from '../hosts/host.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { baseConfig } from '../pinned/config.js';
import type { Discussion } from '../pulls/discussion.js';
import { readMessage } from './messages.js';
import { Teachers } from './teachers.service.js';

/** Together well under the limit for one memory. */
const LIMIT = { comments: 12, commentLength: 4000, hunkLines: 40, hunkLength: 4000 };

export interface Finished {
  readonly ref: PullRef;
  readonly scope: Scope;
  readonly pull: PullSummary;
  readonly discussion: Discussion;
}

/** Turns finished threads between people into memories. Only what teachers said in them is kept. */
@Injectable()
export class ThreadKeeper {
  constructor(
    private readonly bus: Bus,
    private readonly teachers: Teachers,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  /** A lone remark on the whole pull request is seldom more than thanks. */
  finishedIn({ pull, discussion }: Finished): Thread[] {
    return discussion.threads.filter(
      ({ anchor, comments, isResolved }) =>
        (isResolved || pull.state === 'merged') &&
        (anchor !== undefined || comments.length > 1) &&
        discussion.isPerson(comments[0].author),
    );
  }

  /** Answers with how many memories were added or changed. */
  async keep(finished: Finished, threads: readonly Thread[]): Promise<number> {
    const rows: ThreadRow[] = [];
    for (const thread of await this.outsideIgnored(finished.ref, threads)) {
      const comments = await this.taught(finished, thread);
      if (comments.length > 0) rows.push(await rowOf(finished, thread, comments));
    }
    let kept = 0;
    for (const batch of inBatches(rows, 50)) {
      const by = `pull request ${finished.pull.number}`;
      const { added, updated } = await this.bus.request(ImportMemories, {
        scope: finished.scope,
        rows: batch,
        by,
        automatic: true,
      });
      kept += added + updated;
    }
    return kept;
  }

  /** A thread quotes its file, and a model reads what is remembered. */
  private async outsideIgnored(ref: PullRef, threads: readonly Thread[]): Promise<readonly Thread[]> {
    if (threads.every(({ anchor }) => !anchor)) return threads;
    const { store, commit } = await this.mirrors.defaultBranch(await this.hosts.of(ref), ref);
    const config = await baseConfig(store.git, commit);
    return threads.filter(({ anchor }) => !isIgnored(anchor?.path, config));
  }

  private async taught({ ref, discussion }: Finished, thread: Thread): Promise<Comment[]> {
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
  { pull }: Finished,
  { anchor, comments: [first] }: Thread,
  comments: readonly Comment[],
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
    comments: comments.map(({ author, createdAt, body }) => ({ author: author.login, createdAt, body })),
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
