import type { Author, StoredComment, StoredReview } from '../fake/comments.js';
import type { FakePull, PullRepository } from '../fake/fake-pull.js';
import { hunkUpTo } from '../fake/hunks.js';

const USER_IDS: Record<Author, number> = { maintainer: 1, outsider: 2, bot: 3 };

/** GitHub's JSON, for its API and its webhooks. */
export class Shapes {
  constructor(readonly botLogin: string) {}

  user(who: Author): object {
    const login = who === 'bot' ? this.botLogin : who;
    return { id: USER_IDS[who], login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
  }

  repository(repository: PullRepository, fullName = repository.fullName): object {
    const { id, ref, isPrivate, site } = repository;
    const isFork = fullName !== repository.fullName;
    return {
      id: isFork ? id + 1_000_000 : id,
      name: ref.name,
      full_name: fullName,
      owner: isFork ? this.user('outsider') : { id: 10, login: ref.owner, type: 'Organization' },
      private: isPrivate,
      visibility: isPrivate ? 'private' : 'public',
      fork: isFork,
      default_branch: 'main',
      html_url: `${site.url}/${fullName}`,
      clone_url: `${site.url}/${fullName}.git`,
    };
  }

  /** As in a list, which does not have `merged`. */
  listedPull(pull: FakePull): object {
    const { repository, sourceName } = pull;
    const isSourceGone = sourceName === repository.forkName && !repository.hasFork;
    return {
      ...this.issue(pull),
      merged_at: pull.mergedAt ?? null,
      head: {
        ref: pull.branch,
        sha: pull.head,
        repo: isSourceGone ? null : this.repository(repository, sourceName),
      },
      base: { ref: 'main', sha: pull.base, repo: this.repository(repository) },
    };
  }

  pull(pull: FakePull): object {
    return { ...this.listedPull(pull), merged: pull.mergedAt !== undefined };
  }

  issue(pull: FakePull): object {
    return {
      number: pull.number,
      html_url: pull.url,
      title: pull.title,
      body: pull.body ?? null,
      state: pull.mergedAt ? 'closed' : 'open',
      draft: pull.isDraft,
      user: this.user(pull.by),
      created_at: pull.createdAt,
      updated_at: pull.updatedAt,
    };
  }

  comment(pull: FakePull, comment: StoredComment): object {
    const { id, place, commit } = comment;
    const votes = [...comment.votes.values()];
    const ups = votes.filter(Boolean).length;
    const general = {
      id,
      user: this.user(comment.by),
      body: comment.body,
      html_url: `${pull.url}#${place ? 'discussion_r' : 'issuecomment-'}${id}`,
      created_at: comment.createdAt,
      reactions: { total_count: votes.length, '+1': ups, '-1': votes.length - ups },
    };
    if (!place) return general;
    const hunk = pull.hunkAt(place, commit);
    return {
      ...general,
      pull_request_review_id: comment.reviewId ?? null,
      in_reply_to_id: comment.parent?.id,
      path: place.path,
      side: place.side === 'new' ? 'RIGHT' : 'LEFT',
      line: pull.currentLine(comment) ?? null,
      original_line: place.line,
      original_start_line: place.startLine ?? null,
      original_commit_id: commit,
      diff_hunk: hunk ? hunkUpTo(hunk, place) : '',
    };
  }

  review(pull: FakePull, { id, by, body, createdAt }: StoredReview): object {
    const url = `${pull.url}#pullrequestreview-${id}`;
    return { id, user: this.user(by), body, state: 'COMMENTED', html_url: url, submitted_at: createdAt };
  }
}
