import { z } from 'zod';
import { eventually } from '../../eventually.js';
import type { Files, TestRepo } from '../../test-repo.js';
import type { Person, SeenComment, TestPull } from '../host-world.js';
import type { GiteaUser } from './gitea-user.js';

const Posted = z.object({ id: z.int(), body: z.string(), user: z.object({ login: z.string() }) });
const Inline = Posted.extend({
  path: z.string(),
  position: z.int(),
  original_position: z.int(),
  pull_request_review_id: z.int(),
});
type Inline = z.infer<typeof Inline>;
const Reviews = z.array(z.object({ id: z.int(), state: z.string() }));

/** What a pull request needs of its repository. */
interface PullRepository {
  readonly url: string;
  readonly path: string;
  readonly people: Readonly<Record<Person | 'admin', GiteaUser>>;
  readonly clone: TestRepo;
  push(by: Person, branch: string): Promise<string>;
  pullMain(): void;
}

export class GiteaPull implements TestPull {
  readonly url: string;
  private readonly api: string;
  private readonly page: string;

  constructor(
    private readonly repository: PullRepository,
    readonly number: number,
    private readonly branch: string,
    private readonly author: Person,
  ) {
    this.url = `${repository.url}/pulls/${number}`;
    this.page = `/${repository.path}/pulls/${number}`;
    this.api = `/repos${this.page}`;
  }

  push(files: Files): Promise<string> {
    this.repository.clone.git('checkout', '--quiet', this.branch);
    this.repository.clone.commit(files);
    return this.publish();
  }

  rebase(): Promise<string> {
    this.repository.clone.git('rebase', '--quiet', 'main', this.branch);
    return this.publish();
  }

  async comment(by: Person, body: string, at?: { path: string; line: number }): Promise<string> {
    if (at) return this.commentOnCode(by, body, { path: at.path, line: String(at.line), side: 'proposed' });
    const path = `/repos/${this.repository.path}/issues/${this.number}/comments`;
    return String(Posted.parse(await this.repository.people[by].api('POST', path, { body })).id);
  }

  /** The API has no replies, so this uses the form under a conversation. Other comments have no such form. */
  async reply(by: Person, commentId: string, body: string): Promise<string> {
    const parent = (await this.inlineComments()).find(({ id }) => String(id) === commentId);
    if (!parent) return this.comment(by, body);
    return this.commentOnCode(by, body, {
      path: parent.path,
      line: String(parent.position || parent.original_position),
      side: parent.position ? 'proposed' : 'previous',
      reply: String(parent.pull_request_review_id),
    });
  }

  async vote(by: Person, commentId: string, isUp: boolean): Promise<void> {
    const path = `/repos/${this.repository.path}/issues/comments/${commentId}/reactions`;
    await this.repository.people[by].api('POST', path, { content: isUp ? '+1' : '-1' });
  }

  async resolve(commentId: string): Promise<void> {
    const form = { origin: 'timeline', action: 'Resolve', comment_id: commentId };
    await this.repository.people.maintainer.submit(
      `/${this.repository.path}/issues/resolve_conversation`,
      form,
    );
  }

  async merge(): Promise<void> {
    // Gitea refuses until it has checked for conflicts.
    await eventually(() =>
      this.repository.people.maintainer.api('POST', `${this.api}/merge`, { Do: 'merge' }),
    );
    this.repository.pullMain();
  }

  async comments(): Promise<SeenComment[]> {
    const general = await this.get(`/repos/${this.repository.path}/issues/${this.number}/comments`);
    const all: (z.infer<typeof Posted> | Inline)[] = [
      ...z.array(Posted).parse(general),
      ...(await this.inlineComments()),
    ];
    const { maintainer, outsider } = this.repository.people;
    const people: Record<string, Person> = { [maintainer.login]: 'maintainer', [outsider.login]: 'outsider' };
    return all
      .toSorted((a, b) => a.id - b.id)
      .map((comment): SeenComment => {
        const seen = {
          id: String(comment.id),
          by: people[comment.user.login] ?? 'bot',
          body: comment.body,
        } as const;
        if (!('path' in comment)) return seen;
        const { path, position, original_position } = comment;
        return { ...seen, path, line: position || original_position, side: position ? 'new' : 'old' };
      });
  }

  private async publish(): Promise<string> {
    const head = await this.repository.push(this.author, this.branch);
    await eventually(async () => {
      const refs = await this.get(`/repos/${this.repository.path}/git/refs/pull/${this.number}/head`);
      z.tuple([z.object({ object: z.object({ sha: z.literal(head) }) })]).parse(refs);
    });
    return head;
  }

  private async commentOnCode(by: Person, content: string, place: Record<string, string>): Promise<string> {
    const user = this.repository.people[by];
    const head = this.repository.clone.git('rev-parse', this.branch).trim();
    const form = { ...place, content, origin: 'timeline', single_review: 'true', latest_commit_id: head };
    await user.submit(`${this.page}/files/reviews/comments`, form);
    const own = (await this.inlineComments()).filter(
      (one) => one.user.login === user.login && one.body === content,
    );
    if (own.length === 0) throw new Error(`Gitea did not take the comment "${content}".`);
    return String(Math.max(...own.map(({ id }) => id)));
  }

  private async inlineComments(): Promise<Inline[]> {
    const comments: Inline[] = [];
    for (let page = 1; ; page++) {
      const reviews = Reviews.parse(await this.get(`${this.api}/reviews?page=${page}`));
      if (reviews.length === 0) return comments;
      for (const { id } of reviews.filter(({ state }) => state !== 'PENDING')) {
        comments.push(...z.array(Inline).parse(await this.get(`${this.api}/reviews/${id}/comments`)));
      }
    }
  }

  /** Only the site's administrator is shown every review, so that no page is short. */
  private get(path: string): Promise<unknown> {
    return this.repository.people.admin.api('GET', path);
  }
}
