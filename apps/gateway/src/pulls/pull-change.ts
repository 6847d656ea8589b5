import { PullContext, type ChangeOutline, type PullChangeRef, type Remark } from '@precedent/contracts';
import { isSameCommit, type Host } from '@precedent/hosts';
import { redact, redactFields } from '@precedent/redaction';
import { clip, DESCRIPTION_LENGTH, LINE_LENGTH } from '../change/clip.js';
import type { ObjectStore } from '../git/object-store.js';
import { readMessage } from './messages.js';
import { redactedLine } from '../pinned/messages.js';
import { PinnedChange } from '../pinned/pinned-change.js';
import type { Discussion } from './discussion.js';
import { readPull, type RecentReads } from './recent-reads.js';

const MAX_REMARKS = 200;
const REMARK_LENGTH = 1000;

/** A pull request's commits, read from a mirror, with what the host says of it now. */
export class PullChange extends PinnedChange {
  constructor(
    private readonly host: Host,
    private readonly change: PullChangeRef,
    store: ObjectStore,
    private readonly recentReads: RecentReads,
  ) {
    super(store, change);
  }

  override async describe(): Promise<ChangeOutline> {
    const { host, change } = this;
    const [outline, { pull, discussion }] = await Promise.all([
      super.describe(),
      this.recentReads.take(change.pull) ?? readPull(host, change.pull),
    ]);
    const said = await redact(`${pull.title}\n\n${pull.description}`);
    const [title = ''] = said.text.split('\n', 1);
    const context = await redactFields(PullContext, {
      number: pull.number,
      url: pull.url,
      hasMovedOn: !isSameCommit(pull.head, change.head),
      hasNewPush: !isSameCommit(discussion.summary?.head, change.head),
      tracking: { units: [], findings: [], questions: [] },
      remarks: remarksIn(discussion),
    });
    return {
      ...outline,
      title: clip(title, LINE_LENGTH),
      description: clip(
        `${said.text.slice(title.length).trim()}\n\n${outline.description}`.trim(),
        DESCRIPTION_LENGTH,
      ),
      author: await redactedLine(pull.author.login),
      messageSecrets: [...said.secrets, ...outline.messageSecrets],
      pull: {
        ...context,
        tracking: discussion.tracking,
        remarks: context.remarks.map((remark) => ({ ...remark, text: clip(remark.text, REMARK_LENGTH) })),
      },
    };
  }
}

/** What people say to the bot or under its findings is left out: the finder must hear of no rejection. */
function remarksIn({ said, self }: Discussion): Remark[] {
  const amongPeople = said.filter(
    ({ about, comment }) => about.length === 0 && readMessage(comment.body, self).command === undefined,
  );
  return amongPeople.slice(-MAX_REMARKS).map(({ thread: { anchor }, comment }) => ({
    text: comment.body,
    url: comment.url,
    path: anchor?.path,
    line: anchor?.line,
  }));
}
