import { MARKER, type PullRef, type TrackedFinding, type Tracking } from '@precedent/contracts';
import type { Account, Comment, Host, Thread } from '@precedent/hosts';
import { markerOf, type Marker } from './markers.js';

export interface ThreadComment {
  readonly thread: Thread;
  readonly comment: Comment;
}

export interface PostedFinding extends ThreadComment {
  readonly finding: TrackedFinding;
}

export interface PersonComment extends ThreadComment {
  /** The findings that it follows in its thread. On Gitea, all those of one line share a thread. */
  readonly about: readonly PostedFinding[];
}

type Summary = ThreadComment & Extract<Marker, { is: 'summary' }>;

/** A pull request's threads, told apart into the bot's comments and people's. The host is the record of what was posted. */
export class Discussion {
  readonly findings: PostedFinding[] = [];
  readonly summary: Summary | undefined;
  /** By people, oldest first. */
  readonly said: PersonComment[] = [];
  private readonly answered = new Set<string>();

  constructor(
    readonly threads: readonly Thread[],
    readonly self: Account | undefined,
  ) {
    for (const thread of threads) {
      for (const comment of thread.comments) {
        const marker = this.isOurs(comment) ? markerOf(comment.body) : undefined;
        if (marker?.is === 'finding') this.findings.push({ thread, comment, finding: marker.finding });
        else if (marker?.is === 'summary') this.summary ??= { thread, comment, ...marker };
        else if (marker?.is === 'reply') this.answered.add(marker.to);
        else if (!this.isOurs(comment) && !comment.author.isBot)
          this.said.push({ thread, comment, about: this.findings.filter((one) => one.thread === thread) });
      }
    }
    this.said.sort((a, b) => a.comment.createdAt.localeCompare(b.comment.createdAt));
  }

  static async read(host: Host, pull: PullRef): Promise<Discussion> {
    const [threads, self] = await Promise.all([host.threads(pull), host.self(pull)]);
    return new Discussion(threads, self);
  }

  get tracking(): Tracking {
    const all = [...(this.summary?.findings ?? []), ...this.findings.map(({ finding }) => finding)];
    return {
      units: this.summary?.units ?? [],
      questions: this.summary?.questions ?? [],
      findings: [...new Map(all.map((one) => [one.id, one])).values()],
    };
  }

  /** Where a host will not say who the bot is, only an account that an admin installed can pass for it. */
  isOurs({ author, body }: Comment): boolean {
    return MARKER.test(body) && (this.self ? author.id === this.self.id : author.isBot);
  }

  /** The bot's own account never commands or teaches it, with a marker or without. */
  isPerson(account: Account): boolean {
    return !account.isBot && account.id !== this.self?.id;
  }

  hasAnswered(comment: Pick<Comment, 'id'>): boolean {
    return this.answered.has(comment.id);
  }
}
