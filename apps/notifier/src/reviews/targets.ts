import type { Intent, SlackContent, SlackFile, SlackMessage, Snippet } from '@precedent/contracts';
import { HOSTS } from '@precedent/hosts';

/** Something in a message that can be reviewed. */
export type Target =
  | { readonly kind: 'link'; readonly url: string }
  | { readonly kind: 'file'; readonly file: SlackFile }
  | { readonly kind: 'paste'; readonly snippet: Snippet };

/** A link to a merge request counts even with no host for it, so that it is answered with advice. */
const PULL_PAGES = [...HOSTS.flatMap(({ pullPages }) => pullPages), 'merge_requests'];
const PULL_PATH = new RegExp(String.raw`^.*?/[^/]+/[^/]+/(?:${PULL_PAGES.join('|')})/\d+`);
const FILLER = String.raw`hi|hey|please|pls|thanks|(?:can|could|would) you|for me|at|the|my|this|that|it|one|now|above|pr|pull request|code|diff|snippet|changes?`;
const REQUEST = String.raw`(?:re-?)?review|ptal|(?:take|have) (?:a|another) look|look|check|(?:try )?again|retry|thoughts|wdyt|what do you think`;
const ASKS = new RegExp(String.raw`\b(?:${REQUEST}|please)\b`, 'i');
const REQUEST_WORDS = new RegExp(String.raw`\b(?:${REQUEST}|${FILLER})\b`, 'gi');
/** A request among other words, as in "pushed a fix, please re-review". */
const REQUEST_AMONG_WORDS =
  /\b(?:re-?review|ptal|another look|review (?:this|it|that|again)|(?:please|pls|(?:can|could|would) you) (?:review|(?:take|have) a look))\b/i;
const ADDRESS = /\(?https?:\/\/\S+/g;

/** True of a bare mention too. Any other word may make it a question or pushback. */
function asksForReview(prose: string): boolean {
  return prose === '' || (ASKS.test(prose) && !/[\p{L}\p{N}]/u.test(prose.replace(REQUEST_WORDS, '')));
}

export function targetsIn({ links, snippets, files }: SlackContent): Target[] {
  const urls = links.flatMap((link) => {
    // Credentials, queries and tabs name nothing here, and must not travel further.
    const { origin = '', pathname = '' } = URL.parse(link) ?? {};
    const path = PULL_PATH.exec(pathname)?.[0];
    return path ? origin + path : [];
  });
  // A screenshot beside a link is no snippet.
  const code = files.filter(({ mimetype = '' }) => !/^(?:image|video|audio)\//.test(mimetype));
  return [
    ...[...new Set(urls)].map((url): Target => ({ kind: 'link', url })),
    ...snippets.map((snippet): Target => ({ kind: 'paste', snippet })),
    ...code.map((file): Target => ({ kind: 'file', file })),
  ];
}

/**
 * `review` what it holds or else its thread's parent does; `converse` about the thread's reviews; `ask` the
 * memory. `review-or-ask` is a review if the parent has something to review. `converse-or-review` is a review
 * unless the message turns out to be talk: see `isTalk`.
 */
export type Plan = 'review' | 'review-or-ask' | 'converse' | 'converse-or-review' | 'ask' | 'ignore';

export function planFor(message: SlackMessage, threadHasSummary: boolean): Plan {
  const { mentionsBot, prose, links } = message;
  if (!mentionsBot) return threadHasSummary ? 'converse' : 'ignore';
  const hasTargets = targetsIn(message).length > 0;
  if (asksForReview(hasTargets ? prose.replace(ADDRESS, '').trim() : prose)) return 'review';
  const mayBeRequest = REQUEST_AMONG_WORDS.test(prose);
  if (threadHasSummary) return hasTargets || mayBeRequest ? 'converse-or-review' : 'converse';
  if (hasTargets) return 'review';
  if (/\?(?!\S*=)/.test(prose) && !mayBeRequest) return 'ask';
  return links.length > 0 ? 'review' : 'review-or-ask';
}

/** Answers, pushback and questions often show code or cite a pull request, which is then not for review. */
export function isTalk(message: SlackMessage, intent: Intent): boolean {
  if (intent === 'answer' || intent === 'reject') return true;
  // Whoever answers a question sees pasted code, but not what is behind a link or in a file.
  return (
    intent === 'question' &&
    !REQUEST_AMONG_WORDS.test(message.prose) &&
    targetsIn(message).every(({ kind }) => kind === 'paste')
  );
}
