import type { Files, TestRepo } from '../../test-repo.js';
import type { Person, PullOptions, SeenComment, TestPull, TestRepository } from '../host-world.js';
import type { Author, Place, StoredComment, StoredReview } from './comments.js';
import { hunkAround, hunksOf, movedLine, type Hunk } from './hunks.js';

type NewComment = Pick<StoredComment, 'by' | 'body' | 'place' | 'parent' | 'reviewId'> & { commit?: string };

export type Happening = { readonly pull: FakePull; readonly by: Author } & (
  | { readonly kind: 'opened' | 'merged' }
  | { readonly kind: 'pushed'; readonly before: string }
  | { readonly kind: 'commented' | 'edited' | 'resolved'; readonly comment: StoredComment }
);

/** How pull requests differ between the fake hosts. */
export interface HostTraits {
  readonly name: 'github' | 'bitbucket';
  /** What precedes a pull request's number in its page's address. */
  readonly pullsSegment: string;
  readonly hasPullRefs: boolean;
  readonly hasVotes: boolean;
  /** Whether a comment on the whole pull request can have replies. */
  readonly hasGeneralThreads: boolean;
  commentId(comment: StoredComment): string;
}

/** What a pull request needs of its host. */
export interface PullSite {
  readonly url: string;
  /** Each is later than the last. */
  now(): string;
  nextId(): number;
  /** Notes something that no well-behaved client does, for `close` to fail on. */
  fault(what: string): void;
  /** Resolves once the webhook, if there is one, has been answered. */
  announce(happening: Happening): Promise<void>;
}

/** What a pull request knows of its repository. */
export interface PullRepository extends Pick<TestRepository, 'ref' | 'url'> {
  readonly site: PullSite;
  readonly dialect: HostTraits;
  readonly id: number;
  readonly fullName: string;
  readonly forkName: string;
  readonly hasFork: boolean;
  readonly isPrivate: boolean;
  readonly webhookUrl: string | undefined;
  readonly work: TestRepo;
  publish(fullName: string, ...refspecs: string[]): void;
}

export class FakePull implements TestPull {
  readonly url: string;
  readonly by: Person;
  readonly title: string;
  readonly body: string | undefined;
  readonly isDraft: boolean;
  readonly branch: string;
  /** The full name of the repository that holds its branch. */
  readonly sourceName: string;
  readonly createdAt: string;
  readonly stored: StoredComment[] = [];
  readonly reviews: StoredReview[] = [];
  readonly vote: TestPull['vote'];
  updatedAt: string;
  mergedAt: string | undefined;
  head = '';
  /** The tip of `main` at the last push. */
  base = '';
  private readonly diffs = new Map<string, Map<string, Hunk[]>>();
  private readonly answers = new Map<string, string>();

  constructor(
    readonly repository: PullRepository,
    readonly number: number,
    files: Files,
    { title = `Change ${number}`, body, message = title, by = 'maintainer', draft = false }: PullOptions,
  ) {
    this.url = `${repository.url}/${repository.dialect.pullsSegment}/${number}`;
    this.by = by;
    this.title = title;
    this.body = body;
    this.isDraft = draft;
    this.branch = `change/${number}`;
    this.sourceName = by === 'outsider' ? repository.forkName : repository.fullName;
    this.createdAt = this.updatedAt = repository.site.now();
    this.vote = repository.dialect.hasVotes ? this.react.bind(this) : undefined;
    this.git('checkout', '--quiet', '-b', this.branch, 'main');
    repository.work.commit(files, message);
    this.publish();
  }

  push(files: Files): Promise<string> {
    this.git('checkout', '--quiet', this.branch);
    this.repository.work.commit(files);
    return this.pushed();
  }

  rebase(): Promise<string> {
    this.git('rebase', '--quiet', 'main', this.branch);
    return this.pushed();
  }

  async comment(by: Person, body: string, at?: { path: string; line: number }): Promise<string> {
    const place = at && { ...at, side: 'new' as const };
    if (place && !this.hunkAt(place)) throw new Error(`${place.path}:${place.line} is not in the diff.`);
    return this.say({ by, body, place });
  }

  reply(by: Person, commentId: string, body: string): Promise<string> {
    const to = this.find(commentId);
    if (this.repository.dialect.hasGeneralThreads) return this.say({ by, body, parent: to });
    return this.say({ by, body, parent: to.place && rootOf(to) });
  }

  async resolve(commentId: string): Promise<void> {
    const comment = rootOf(this.find(commentId));
    comment.isResolved = true;
    await this.repository.site.announce({ kind: 'resolved', pull: this, by: 'maintainer', comment });
  }

  async merge(): Promise<void> {
    this.git('checkout', '--quiet', 'main');
    this.git('merge', '--quiet', '--no-ff', '--no-edit', this.branch);
    this.repository.publish(this.repository.fullName, 'main');
    this.mergedAt = this.updatedAt = this.repository.site.now();
    await this.repository.site.announce({ kind: 'merged', pull: this, by: 'maintainer' });
  }

  comments(): Promise<SeenComment[]> {
    return Promise.resolve(
      this.stored.map((comment) => {
        const { by, body, place } = comment;
        const id = this.repository.dialect.commentId(comment);
        return { id, by, body, ...(place && { path: place.path, line: place.line, side: place.side }) };
      }),
    );
  }

  /** As on a real host, the API answers without waiting for the webhook. */
  addByBot(comment: Omit<NewComment, 'by'>): StoredComment {
    const added = this.add({ ...comment, by: 'bot' });
    void this.repository.site.announce({ kind: 'commented', pull: this, by: 'bot', comment: added });
    return added;
  }

  editByBot(comment: StoredComment, body: string): void {
    if (comment.by !== 'bot') this.repository.site.fault(`the bot rewrote a comment by the ${comment.by}`);
    comment.body = body;
    this.updatedAt = this.repository.site.now();
    void this.repository.site.announce({ kind: 'edited', pull: this, by: 'bot', comment });
  }

  addReview(by: Author, body: string): StoredReview {
    const { site } = this.repository;
    const review = { id: site.nextId(), by, body, createdAt: site.now() };
    this.reviews.push(review);
    return review;
  }

  hasCommit(commit: string): boolean {
    return this.gitOnce('rev-list', `${this.base}..${this.head}`).split('\n').includes(commit);
  }

  /** By path, against the merge base. */
  diff(commit = this.head): Map<string, Hunk[]> {
    const range = `${this.base}...${commit}`;
    let files = this.diffs.get(range);
    if (!files) {
      const paths = this.git('diff', '--name-only', '-z', range).split('\0').filter(Boolean);
      const texts = this.git('diff', range).split(/^(?=diff --git )/m);
      files = new Map(paths.map((path, at) => [path, hunksOf(texts[at] ?? '')]));
      this.diffs.set(range, files);
    }
    return files;
  }

  hunkAt(place: Place, commit = this.head): Hunk | undefined {
    return hunkAround(this.diff(commit).get(place.path) ?? [], place);
  }

  /** Undefined once a push has changed the commented line. */
  currentLine({ place, commit }: StoredComment): number | undefined {
    if (place?.side !== 'new' || commit === this.head) return place?.line;
    const diff = this.gitOnce('diff', '--unified=0', commit, this.head, '--', `:(literal)${place.path}`);
    return movedLine(hunksOf(diff), place.line);
  }

  private add({ parent, place = parent?.place, commit, ...rest }: NewComment): StoredComment {
    const { site } = this.repository;
    this.updatedAt = site.now();
    const comment: StoredComment = {
      ...rest,
      id: site.nextId(),
      createdAt: this.updatedAt,
      parent,
      place,
      commit: commit ?? parent?.commit ?? this.head,
      isResolved: false,
      votes: new Map(),
    };
    this.stored.push(comment);
    return comment;
  }

  private async say(said: NewComment): Promise<string> {
    const comment = this.add(said);
    await this.repository.site.announce({ kind: 'commented', pull: this, by: comment.by, comment });
    return this.repository.dialect.commentId(comment);
  }

  /** No webhook tells of a reaction. */
  private react(by: Person, commentId: string, isUp: boolean): Promise<void> {
    this.find(commentId).votes.set(by, isUp);
    return Promise.resolve();
  }

  private find(id: string): StoredComment {
    const comment = this.stored.find((one) => this.repository.dialect.commentId(one) === id);
    if (!comment) throw new Error(`Pull request ${this.number} has no comment ${id}.`);
    return comment;
  }

  private async pushed(): Promise<string> {
    const before = this.head;
    const head = this.publish();
    this.updatedAt = this.repository.site.now();
    await this.repository.site.announce({ kind: 'pushed', pull: this, by: this.by, before });
    return head;
  }

  private publish(): string {
    const { repository, branch } = this;
    [this.head = '', this.base = ''] = this.git('rev-parse', branch, 'main').split('\n');
    const pullRefs = repository.dialect.hasPullRefs ? [`${branch}:refs/pull/${this.number}/head`] : [];
    if (this.sourceName === repository.fullName) {
      repository.publish(repository.fullName, branch, ...pullRefs);
    } else {
      repository.publish(this.sourceName, branch);
      for (const ref of pullRefs) repository.publish(repository.fullName, ref);
    }
    return this.head;
  }

  private git(...args: string[]): string {
    return this.repository.work.git(...args);
  }

  /** For a question about commits named by their ids, whose answer never changes. */
  private gitOnce(...args: string[]): string {
    const key = args.join(' ');
    const answer = this.answers.get(key) ?? this.git(...args);
    this.answers.set(key, answer);
    return answer;
  }
}

function rootOf(comment: StoredComment): StoredComment {
  return comment.parent ? rootOf(comment.parent) : comment;
}
