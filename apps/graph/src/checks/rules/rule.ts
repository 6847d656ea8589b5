import { pathMatcher } from '@precedent/config';
import { PrecedentError, type Category, type Severity } from '@precedent/contracts';
import { languageOf, type Language } from '@precedent/source';

/** One document of a check's YAML. */
export interface Rule {
  /** The one that it names, if any. */
  readonly language: Language | undefined;
  readonly languages: readonly Language[];
  readonly config: { readonly rule: object };
  readonly severity: Severity;
  readonly category: Category;
  readonly message: string;
  readonly note: string;
  readonly fix: string;
  readonly files: readonly string[] | undefined;
  readonly ignores: readonly string[];
  /** The line of the YAML that one of ast-grep's complaints is about. */
  lineOf(complaint: string): number;
}

export function mistake(line: number, message: string): PrecedentError {
  return new PrecedentError('invalid-input', `Line ${line} of the check: ${message.replace(/\.$/, '')}.`);
}

/** Picks the rules that apply to a file, within their lesson's path. */
export function rulesByPath(rules: readonly Rule[], within: string | undefined): (path: string) => Rule[] {
  const isEverywhere = within === undefined || /^\.?\/?$/.test(within);
  const inLesson = isEverywhere ? undefined : pathMatcher([within]);
  const tests = rules.map((rule) => ({
    rule,
    included: rule.files && pathMatcher(rule.files),
    ignored: pathMatcher(rule.ignores),
  }));
  return (path) => {
    const language = languageOf(path);
    if (!language || inLesson?.(path) === false) return [];
    return tests
      .filter(
        ({ rule, included, ignored }) =>
          rule.languages.includes(language) && included?.(path) !== false && !ignored(path),
      )
      .map(({ rule }) => rule);
  };
}
