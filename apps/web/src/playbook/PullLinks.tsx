import type { ReactNode } from 'react';
import { ExternalLink } from '../ui/index.js';

/** A lesson of long standing is linked to its latest pull requests. */
const MOST = 6;

export function PullLinks({ occasions }: { occasions: readonly { pr?: number; url?: string }[] }): ReactNode {
  const urls = new Map<number, string | undefined>();
  for (const { pr, url } of occasions) if (pr !== undefined) urls.set(pr, urls.get(pr) ?? url);
  return [...urls]
    .sort(([one], [other]) => one - other)
    .slice(-MOST)
    .map(([pr, url]) => (
      <ExternalLink key={pr} href={url}>
        #{pr}
      </ExternalLink>
    ));
}
