import type { SlackContent, SlackFile, SlackMessage, Snippet } from '@precedent/contracts';

/** Something in a message that can be reviewed. */
export type Target =
  | { readonly kind: 'link'; readonly url: string }
  | { readonly kind: 'file'; readonly file: SlackFile }
  | { readonly kind: 'paste'; readonly snippet: Snippet };

const PULL_PATH = /^.*?\/[^/]+\/[^/]+\/(?:pulls?|pull-requests|merge_requests)\/\d+/;
const ASKS_FOR_REVIEW = new RegExp(
  String.raw`^\W*(?:(?:hi|hey|please|pls|can you|could you|would you)\W+)*` +
    String.raw`(?:(?:re-?)?review\b|ptal|(?:take|have) (?:a|another) look|(?:(?:check|look at) (?:this|it|that)|(?:try )?again|retry|thoughts|wdyt|what do you think)(?:\W+(?:again|please))*\W*$|$)`,
  'i',
);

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
 * memory. `review-or-ask` is a review if the parent has something to review.
 */
export type Plan = 'review' | 'review-or-ask' | 'converse' | 'ask' | 'ignore';

export function planFor(message: SlackMessage, threadHasSummary: boolean): Plan {
  const { mentionsBot, prose, links } = message;
  if (mentionsBot && (targetsIn(message).length > 0 || ASKS_FOR_REVIEW.test(prose))) return 'review';
  if (threadHasSummary) return 'converse';
  if (!mentionsBot) return 'ignore';
  if (/\?(?!\S*=)/.test(prose)) return 'ask';
  return links.length > 0 ? 'review' : 'review-or-ask';
}
