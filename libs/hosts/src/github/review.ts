import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { InlineComment } from '../host.js';
import { allPages, isRefusal, linkedPage, onStatus, type HostClient } from '../http/index.js';
import { ChangedFile } from './schemas.js';

export interface ReviewToPost {
  /** The pull request's path in the API. */
  readonly path: string;
  readonly head: string;
  readonly comments: readonly InlineComment[];
  readonly cover: string;
}

const ABOUT_AN_ANCHOR = /(?<![a-z])(line|path|position|side|diff|hunk)(?![a-z])/i;
const ABOUT_THE_COMMIT = /commit_?o?id/i;

/**
 * One bad anchor fails a whole review, and GitHub does not say which. Its own diff then shows the likely ones,
 * so that the rest can still go as one review. A comment counts as refused only once it has failed alone.
 */
export async function postReview(client: HostClient, review: ReviewToPost): Promise<InlineComment[]> {
  const { path, comments } = review;
  const post = (some: readonly InlineComment[]): Promise<boolean> =>
    isAccepted(client, { ...review, comments: some });
  if (comments.length === 0 || (await post(comments))) return [];
  if (comments.length === 1) return [...comments];

  const files = await allPages(`${path}/files?per_page=100`, (page) =>
    linkedPage(client, page, ChangedFile),
  ).catch(onStatus([404, 406, 422], []));
  const likely = comments.filter((comment) => isInDiff(comment, files));
  const posted = likely.length > 0 && likely.length < comments.length && (await post(likely)) ? likely : [];

  const refused: InlineComment[] = [];
  for (const comment of comments.filter((one) => !posted.includes(one))) {
    if (!(await post([comment]))) refused.push(comment);
  }
  return refused;
}

async function isAccepted(
  client: HostClient,
  { path, head, comments, cover }: ReviewToPost,
): Promise<boolean> {
  const body = { event: 'COMMENT', commit_id: head, body: cover, comments: comments.map(draftOf) };
  try {
    await client.send('POST', `${path}/reviews`, body, z.unknown());
    return true;
  } catch (error) {
    if (!isRefusal(error, 422)) throw error;
    if (ABOUT_THE_COMMIT.test(error.explanation)) {
      throw new PrecedentError('conflict', `${head} is no longer in the pull request. Review its new head.`);
    }
    if (ABOUT_AN_ANCHOR.test(error.explanation) || isUnexplained(error.explanation)) return false;
    throw error;
  }
}

function isUnexplained(explanation: string): boolean {
  return /^(Unprocessable Entity|Validation Failed)?$/i.test(explanation);
}

function draftOf({ path, body, line, startLine, side: ours }: InlineComment): object {
  const side = ours === 'old' ? 'LEFT' : 'RIGHT';
  return { path, body, line, side, ...(startLine < line && { start_line: startLine, start_side: side }) };
}

function isInDiff({ path, side, startLine, line }: InlineComment, files: readonly ChangedFile[]): boolean {
  const patch = files.find(({ filename }) => filename === path)?.patch ?? '';
  const header = side === 'old' ? /^@@ -(\d+)(?:,(\d+))?/gm : /^@@ -\S+ \+(\d+)(?:,(\d+))?/gm;
  return patch
    .matchAll(header)
    .some(([, start, count = '1']) => Number(start) <= startLine && line < Number(start) + Number(count));
}
