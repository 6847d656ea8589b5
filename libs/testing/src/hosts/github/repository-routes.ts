import { z } from 'zod';
import type { Place, StoredComment } from '../fake/comments.js';
import type { ApiAnswer } from '../fake/dialect.js';
import type { FakePull } from '../fake/fake-pull.js';
import type { Site, FakeRepository } from '../fake/fake-repository.js';
import { Rejection, sliceOf, type RoutedCall, type Routes } from '../fake/routes.js';
import type { Shapes } from './shapes.js';

const REPO = '/repos/{owner}/{repo}';
const MOST_CHARACTERS = 65_536;

const Said = z.object({ body: z.string() });
const Side = z.enum(['LEFT', 'RIGHT']);
const Draft = Said.extend({
  path: z.string(),
  line: z.int(),
  side: Side.default('RIGHT'),
  start_line: z.int().optional(),
  start_side: Side.optional(),
});
/** Any other event approves, blocks or leaves a draft, and so is a fault. */
const Review = Said.extend({ event: z.literal('COMMENT'), commit_id: z.string(), comments: z.array(Draft) });

export function problem(status: number, message: string, ...errors: string[]): ApiAnswer {
  return { status, body: { message, ...(errors.length > 0 && { errors }), status: String(status) } };
}

function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Rejection(problem(404, 'Not Found'));
  return value;
}

function unprocessable(why: string): Rejection {
  return new Rejection(problem(422, 'Unprocessable Entity', why));
}

function textOf(said: unknown): string {
  const { body } = Said.parse(said);
  if (body.length > MOST_CHARACTERS) throw unprocessable('Body is too long (maximum is 65536 characters)');
  return body;
}

function placeOf(pull: FakePull, commit: string, draft: z.infer<typeof Draft>): Place {
  const { path, line, start_line: startLine } = draft;
  const place: Place = { path, line, startLine, side: draft.side === 'LEFT' ? 'old' : 'new' };
  if (!pull.diff(commit).has(path)) throw unprocessable('Path could not be resolved');
  if (startLine !== undefined && (startLine >= line || draft.start_side !== draft.side)) {
    throw unprocessable('Pull request review thread start line must precede the end line.');
  }
  if (!pull.hunkAt(place, commit)) throw unprocessable('Line could not be resolved');
  return place;
}

export function repositoryOf(site: Site, { params }: RoutedCall): FakeRepository {
  return found(site.repositories.find(({ ref }) => ref.owner === params.owner && ref.name === params.repo));
}

export function repositoryRoutes(site: Site, shapes: Shapes, pageSize: number): Routes {
  const pullOf = (call: RoutedCall): FakePull =>
    found(repositoryOf(site, call).pulls[Number(call.params.number) - 1]);
  const commentOf = (call: RoutedCall, isInline: boolean): [FakePull, StoredComment] => {
    const all = repositoryOf(site, call).pulls.flatMap((pull) =>
      pull.stored.map((comment): [FakePull, StoredComment] => [pull, comment]),
    );
    return found(
      all.find(([, { id, place }]) => String(id) === call.params.id && Boolean(place) === isInline),
    );
  };
  const paged = <T>(call: RoutedCall, all: readonly T[], shape: (item: T) => object): ApiAnswer => {
    const size = Math.min(pageSize, Number(call.url.searchParams.get('per_page') ?? 30));
    const { items, next } = sliceOf(all, call.url, size);
    const link = next?.href.replace(/\/repos\/[^/]+\/[^/]+/, `/repositories/${repositoryOf(site, call).id}`);
    return { status: 200, body: items.map(shape), headers: link ? { link: `<${link}>; rel="next"` } : {} };
  };
  const listComments = (isInline: boolean) => (call: RoutedCall) => {
    const pull = pullOf(call);
    const comments = pull.stored.filter(({ place }) => Boolean(place) === isInline);
    return paged(call, comments, (comment) => shapes.comment(pull, comment));
  };
  const editComment = (isInline: boolean) => (call: RoutedCall) => {
    const [pull, comment] = commentOf(call, isInline);
    pull.editByBot(comment, textOf(call.body));
    return { status: 200, body: shapes.comment(pull, comment) };
  };

  return {
    [`GET ${REPO}`]: (call) => ({ status: 200, body: shapes.repository(repositoryOf(site, call)) }),
    [`GET ${REPO}/collaborators/{login}/permission`]: (call) => {
      repositoryOf(site, call);
      const people = ['maintainer', 'outsider', 'bot'] as const;
      const who = found(people.find((one) => call.params.login === (one === 'bot' ? shapes.botLogin : one)));
      return {
        status: 200,
        body: { permission: who === 'outsider' ? 'read' : 'write', user: shapes.user(who) },
      };
    },
    [`GET ${REPO}/pulls`]: (call) => {
      const query = call.url.searchParams;
      const [state, sort] = [query.get('state') ?? 'open', query.get('sort') ?? 'created'];
      const time = sort === 'updated' ? 'updatedAt' : 'createdAt';
      const pulls = repositoryOf(site, call)
        .pulls.filter(({ mergedAt }) => state === 'all' || state === (mergedAt ? 'closed' : 'open'))
        .toSorted((a, b) => a[time].localeCompare(b[time]));
      const isDescending = (query.get('direction') ?? (sort === 'created' ? 'desc' : 'asc')) === 'desc';
      return paged(call, isDescending ? pulls.toReversed() : pulls, (pull) => shapes.listedPull(pull));
    },
    [`GET ${REPO}/pulls/{number}`]: (call) => ({ status: 200, body: shapes.pull(pullOf(call)) }),
    [`GET ${REPO}/pulls/{number}/files`]: (call) =>
      paged(call, [...pullOf(call).diff()], ([filename, hunks]) => ({
        filename,
        patch: hunks.flatMap(({ header, lines }) => [header, ...lines]).join('\n') || undefined,
      })),
    [`GET ${REPO}/pulls/{number}/reviews`]: (call) =>
      paged(call, pullOf(call).reviews, (review) => shapes.review(pullOf(call), review)),
    [`GET ${REPO}/pulls/{number}/comments`]: listComments(true),
    [`GET ${REPO}/issues/{number}/comments`]: listComments(false),
    [`GET ${REPO}/pulls/comments/{id}/reactions`]: (call) =>
      paged(call, [...commentOf(call, true)[1].votes], ([by, isUp]) => ({
        user: shapes.user(by),
        content: isUp ? '+1' : '-1',
      })),

    [`POST ${REPO}/pulls/{number}/reviews`]: (call) => {
      const pull = pullOf(call);
      const { commit_id: commit, comments } = Review.parse(call.body);
      if (!pull.hasCommit(commit)) throw unprocessable('The commitOID is not part of the pull request');
      const drafts = comments.map((draft) => ({ body: textOf(draft), place: placeOf(pull, commit, draft) }));
      const review = pull.addReview('bot', textOf(call.body));
      for (const draft of drafts) pull.addByBot({ ...draft, commit, reviewId: review.id });
      return { status: 200, body: shapes.review(pull, review) };
    },
    [`POST ${REPO}/pulls/{number}/comments/{id}/replies`]: (call) => {
      const [pull, parent] = commentOf(call, true);
      if (parent.parent) throw unprocessable('Replies to replies are not supported');
      return { status: 201, body: shapes.comment(pull, pull.addByBot({ body: textOf(call.body), parent })) };
    },
    [`POST ${REPO}/issues/{number}/comments`]: (call) => {
      const pull = pullOf(call);
      return { status: 201, body: shapes.comment(pull, pull.addByBot({ body: textOf(call.body) })) };
    },
    [`PATCH ${REPO}/pulls/comments/{id}`]: editComment(true),
    [`PATCH ${REPO}/issues/comments/{id}`]: editComment(false),
    [`PUT ${REPO}/pulls/{number}/reviews/{id}`]: (call) => {
      const pull = pullOf(call);
      const review = found(pull.reviews.find(({ id, by }) => String(id) === call.params.id && by === 'bot'));
      review.body = textOf(call.body);
      return { status: 200, body: shapes.review(pull, review) };
    },
  };
}
