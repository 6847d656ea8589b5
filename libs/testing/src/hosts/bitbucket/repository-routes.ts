import { z } from 'zod';
import type { Place, StoredComment } from '../fake/comments.js';
import type { ApiAnswer } from '../fake/dialect.js';
import type { FakePull } from '../fake/fake-pull.js';
import type { Site, FakeRepository } from '../fake/fake-repository.js';
import { Rejection, sliceOf, type RoutedCall, type Routes } from '../fake/routes.js';
import { UUIDS, type Shapes } from './shapes.js';

const REPO = '/repositories/{workspace}/{slug}';
const COMMENTS = `${REPO}/pullrequests/{number}/comments`;

/** Bitbucket refuses a null or a `type`, although its document allows them. */
const Said = z.strictObject({ content: z.strictObject({ raw: z.string().min(1) }) });
const Inline = z.union([
  z.strictObject({ path: z.string(), to: z.int(), start_to: z.int().optional() }),
  z.strictObject({ path: z.string(), from: z.int(), start_from: z.int().optional() }),
]);
const NewComment = Said.extend({ inline: Inline.optional(), parent: z.object({ id: z.int() }).optional() });
const Sort = z.enum(['created_on', '-created_on', 'updated_on', '-updated_on']);

export function problem(status: number, message: string): ApiAnswer {
  return { status, body: { type: 'error', error: { message } } };
}

function reject(status: number, message: string): never {
  throw new Rejection(problem(status, message));
}

/** Stricter than Bitbucket may be: a comment outside the diff is refused, where it might be kept unseen. */
function placeOf(pull: FakePull, inline: z.infer<typeof Inline>): Place {
  const place: Place =
    'to' in inline
      ? { path: inline.path, side: 'new', line: inline.to, startLine: inline.start_to }
      : { path: inline.path, side: 'old', line: inline.from, startLine: inline.start_from };
  return (place.startLine ?? 0) < place.line && pull.hunkAt(place) ? place : reject(400, 'Bad request');
}

export function repositoryRoutes(site: Site, shapes: Shapes, pageSize: number, isAdmin: boolean): Routes {
  const repositoryOf = ({ params: { workspace = '', slug = '' } }: RoutedCall): FakeRepository =>
    site.repositories.find(({ fullName }) => fullName === `${workspace}/${slug}`) ??
    reject(404, 'You may not have access to this repository or it no longer exists in this workspace.');
  const pullOf = (call: RoutedCall): FakePull =>
    repositoryOf(call).pulls[Number(call.params.number) - 1] ?? reject(404, 'No such pull request');
  const commentOf = (pull: FakePull, id: number): StoredComment =>
    pull.stored.find((one) => one.id === id) ?? reject(404, 'No such comment');
  const paged = ({ url }: RoutedCall, all: readonly object[], longest = 100): ApiAnswer => {
    const asked = Number(url.searchParams.get('pagelen') ?? 10);
    if (asked > longest) reject(400, 'Invalid pagelen');
    const pagelen = Math.min(asked, pageSize);
    const { items, next } = sliceOf(all, url, pagelen);
    return { status: 200, body: { values: items, pagelen, next: next?.href } };
  };

  return {
    [`GET ${REPO}`]: (call) => ({ status: 200, body: shapes.repository(repositoryOf(call)) }),
    'GET /workspaces/{workspace}/permissions/repositories/{slug}': (call) => {
      repositoryOf(call);
      if (!isAdmin) reject(403, 'Access denied. You must have admin access.');
      const query = call.url.searchParams.get('q');
      const granted = (['maintainer', 'outsider', 'bot'] as const)
        .filter((who) => query === null || query === `user.uuid="${UUIDS[who]}"`)
        .map((who) => ({
          type: 'repository_permission',
          permission: { maintainer: 'write', outsider: 'read', bot: 'admin' }[who],
          user: shapes.user(who),
        }));
      return paged(call, granted);
    },
    [`GET ${REPO}/pullrequests`]: (call) => {
      const query = call.url.searchParams;
      const states = query.has('state') ? query.getAll('state') : ['OPEN'];
      const sort = Sort.parse(query.get('sort') ?? '-updated_on');
      const time = sort.endsWith('created_on') ? 'createdAt' : 'updatedAt';
      const pulls = repositoryOf(call)
        .pulls.filter(({ mergedAt }) => states.includes(mergedAt ? 'MERGED' : 'OPEN'))
        .toSorted((a, b) => a[time].localeCompare(b[time]) * (sort.startsWith('-') ? -1 : 1))
        .map((pull) => shapes.pull(pull));
      return paged(call, pulls, 50);
    },
    [`GET ${REPO}/pullrequests/{number}`]: (call) => ({ status: 200, body: shapes.pull(pullOf(call)) }),
    [`GET ${COMMENTS}`]: (call) => {
      const pull = pullOf(call);
      const comments = pull.stored.map((comment) => shapes.comment(pull, comment));
      return paged(call, comments);
    },
    [`POST ${COMMENTS}`]: (call) => {
      const pull = pullOf(call);
      const { content, inline, parent } = NewComment.parse(call.body);
      const comment = pull.addByBot({
        body: content.raw,
        place: inline && placeOf(pull, inline),
        parent: parent && commentOf(pull, parent.id),
      });
      return { status: 201, body: shapes.comment(pull, comment) };
    },
    [`PUT ${COMMENTS}/{id}`]: (call) => {
      const pull = pullOf(call);
      const comment = commentOf(pull, Number(call.params.id));
      pull.editByBot(comment, Said.parse(call.body).content.raw);
      return { status: 200, body: shapes.comment(pull, comment) };
    },
  };
}
