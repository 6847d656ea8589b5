import { languageOf, type Language } from '@precedent/source';
import type { Matcher } from '../matching/matcher.js';
import type { Match, Query } from '../matching/protocol.js';
import { queryFor } from './dialects.js';
import type { Rule } from './rule.js';

/** After this many files, it is the rule that is at fault. */
const MAX_FAILURES = 2;

export interface Hit extends Match {
  readonly rule: Rule;
}

export interface Problem {
  readonly rule: Rule;
  /** Follows the check's name, such as "took over 3 s on a.py". */
  readonly message: string;
}

/** One run of some rules over some files. Whatever keeps a rule from a file ends up in `problems`. */
export class Search {
  readonly problems: Problem[] = [];
  private readonly queries = new Map<Rule, Map<Language, Promise<Query>>>();
  private readonly stopped = new Set<Rule>();

  constructor(private readonly matcher: Matcher) {}

  /** Hits in the order of their lines. `path` only names the text, where a language is given. */
  async find(rules: readonly Rule[], path: string, text: string, given?: Language): Promise<Hit[]> {
    const language = given ?? languageOf(path);
    if (!language) return [];
    const running = rules.filter((rule) => rule.languages.includes(language) && !this.stopped.has(rule));
    const queries = await Promise.all(running.map((rule) => this.queryOf(rule, language)));
    const answers = await this.matcher.run({ language, text: `${text}\n`, queries });

    const hits = running.flatMap((rule, at) => {
      const answer = answers[at];
      if (answer?.kind === 'found') return answer.matches.map((match) => ({ ...match, rule }));
      // A rule reaches beyond the language that it names only where that grammar has its kinds.
      if (answer?.kind === 'failed') this.fail(rule, `${answer.message} on ${path}`);
      else if (rule.language === language) this.fail(rule, `is not a valid rule for ${path}`);
      return [];
    });
    return hits.sort((one, other) => one.line - other.line);
  }

  private fail(rule: Rule, message: string): void {
    const failures = this.problems.filter((problem) => problem.rule === rule).length + 1;
    const stops = failures >= MAX_FAILURES || this.matcher.isOutOfTime;
    if (stops) this.stopped.add(rule);
    this.problems.push({ rule, message: stops ? `${message}, and ran on no later file` : message });
  }

  private queryOf(rule: Rule, language: Language): Promise<Query> {
    const known = this.queries.get(rule) ?? new Map<Language, Promise<Query>>();
    const query = known.get(language) ?? queryFor(rule, language);
    this.queries.set(rule, known.set(language, query));
    return query;
  }
}
