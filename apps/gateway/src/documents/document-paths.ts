import { exclusionByPath, isIgnored } from '@precedent/change';
import { pathMatcher } from '@precedent/config';
import type { RepoConfig } from '@precedent/contracts';

const PROSE = /(\.(md|mdx|mdc|markdown|rst|adoc|txt)|\/[A-Z_]+)$/;
const WELL_KNOWN = [
  /\/(contributing|hacking|agents|claude|architecture|copilot-instructions)(\.\w+)?$/i,
  /\/([\w-]+[-_])?(style([-_]?guide)?|conventions|guidelines|coding[-_]?standards?)(\.\w+)?$/i,
  /\/(adrs?|decisions|decision-records|post-?mortems|incidents|style-?guides?|\.cursor\/rules)\//i,
];
/** Other projects' documents, and blank forms. */
const NOT_THE_TEAMS = /\/(fixtures?|testdata|examples?)\/|template[^/]*$/i;

/** Whether a file says how the team works. One that the config lists may have any name, unless it is also ignored. */
export function documentMatcher(config: Pick<RepoConfig, 'documents' | 'ignore'>): (path: string) => boolean {
  const isListed = pathMatcher(config.documents);
  const isKnown = (rooted: string): boolean =>
    PROSE.test(rooted) && WELL_KNOWN.some((name) => name.test(rooted)) && !NOT_THE_TEAMS.test(rooted);
  return (path) =>
    isListed(path) ? !isIgnored(path, config) : isKnown(`/${path}`) && !exclusionByPath(path, config);
}
