import { exclusionByPath } from '@precedent/change';
import { languageOf } from '@precedent/source';

const TEST =
  /(^|\/)(tests?|t|specs?|__tests__|__mocks__|testdata|fixtures|e2e|examples?|benchmarks?|\w+[-_]tests?)\/|(^|\/)(test_[^/]*|conftest\.py)$|[._-](test|spec)\.\w+$|[a-z]Tests?\.\w+$/;
const NOT_CODE =
  /\.(md|mdx|rst|adoc|svg)$|(^|\/)(docs?\/.*\.txt|(CHANGE|AUTHORS|CONTRIBUTORS|LICEN[CS]E|README)[^/]*)$/;

export function isTest(path: string): boolean {
  return TEST.test(path);
}

/** Prose or a drawing. */
export function isDocument(path: string): boolean {
  return NOT_CODE.test(path) && languageOf(path) === undefined;
}

/** Code or configuration that people write. */
export function isHandWritten(path: string): boolean {
  return !isDocument(path) && !exclusionByPath(path, NOTHING_IGNORED);
}
const NOTHING_IGNORED = { ignore: [] };

/** Code that ships, in any language. */
export function isSource(path: string): boolean {
  const isCode =
    languageOf(path) !== undefined ||
    /\.(c|cc|cpp|h|hpp|swift|scala|exs?|dart|lua|vue|svelte|sql|sh)$/.test(path);
  return isCode && isHandWritten(path) && !isTest(path);
}
