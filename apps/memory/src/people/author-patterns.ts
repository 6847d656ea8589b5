import { nameKey, type AuthorPattern, type Evidence, type Lesson } from '@precedent/contracts';
import { isSamePerson } from '../store/person-names.js';
import { present } from '../store/present.js';

const MIN_PULL_REQUESTS = 3;
/** A pull request counts for this long. */
const LIFETIME_MS = 180 * 24 * 60 * 60 * 1000;

type PullRequest = AuthorPattern['pullRequests'][number];

/**
 * The lessons that came up in three recent pull requests of one author. A pattern is worked out on each
 * request and never stored, so it cannot outlive its evidence, or leak through recall or an export.
 */
export function patternsIn(
  scope: string,
  lessons: readonly Lesson[],
  optedIn: readonly string[],
  now: Date,
): AuthorPattern[] {
  const active = lessons.filter(({ status, kind }) => status === 'active' && kind !== 'rejection');
  return active.flatMap((lesson) => {
    const recent = lesson.evidence.filter(({ at }) => Date.parse(at) + LIFETIME_MS > now.getTime());
    const byAuthor = Map.groupBy(recent, ({ author }) => nameKey(author ?? ''));
    return [...byAuthor.values()].flatMap((evidence) => {
      const author = evidence[0]?.author;
      const pullRequests = pullRequestsOf(evidence);
      const deciding = pullRequests[MIN_PULL_REQUESTS - 1];
      if (!author || !deciding) return [];
      return {
        author,
        memory: present(scope, lesson),
        pullRequests,
        expiresAt: new Date(Date.parse(deciding.at) + LIFETIME_MS).toISOString(),
        optedIn: optedIn.some((name) => isSamePerson(name, author)),
      };
    });
  });
}

/** Each once, newest first. */
function pullRequestsOf(evidence: readonly Evidence[]): PullRequest[] {
  const occasions = evidence.flatMap(({ pr, url, at }) => (pr === undefined ? [] : { pr, url, at }));
  const newestFirst = occasions.sort((a, b) => b.at.localeCompare(a.at));
  return [...Map.groupBy(newestFirst, ({ pr }) => pr).values()].flatMap((same) => same.slice(0, 1));
}
