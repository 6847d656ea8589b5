/** What a revert says that it takes back. */
export interface RevertClaim {
  readonly ids: string[];
  readonly pr: number | undefined;
  readonly subject: string | undefined;
  /** Whether it takes back a revert, and so lands the change again. */
  readonly relands: boolean;
}

const REVERT =
  /^(?:[^:"]{1,40}:\s*|\[[^\]]*\]\s*)?(revert(?:s|ed|ing)?|reapply(?= ")|roll ?back(?= (?:"|#\d|[0-9a-f]{7})))\b(?![-/])(.*)/i;
const BY_GIT = /^This reverts commit ([0-9a-f]{7,64})\b/m;
const BY_HOST = /^Reverts (?:[\w.-]+\/[\w.-]+)?#(\d+)/m;
/** A squashed pull request lists its commits, and those may revert each other. */
const SQUASHED = /^\s*\* /m;

const FIX =
  /\b((hot|bug)?fix(e[sd]|ing)?|bug|regression|crash(es)?|panics?|deadlock|leak|race|vulnerability|CVE-\d+|prevents?)\b/i;
const OTHER_TYPE = /^(feat|docs?|tests?|chore|ci|build|style|refactor|perf)\b[^:]{0,40}:/i;
const COSMETIC =
  /\b(typos?|spelling|grammar|lint(er|ing)?|flake8?|pep8|gofmt|docstrings?|jsdoc|godoc|readme)\b/i;
/** Words that a real fault may be about too, so they count only as all that is fixed. */
const HOUSEKEEPING =
  /\bfix\w*:? (\w+ )?(comments?|docs?|tests?|ci|build|formatting|whitespace|warnings?)( \(#\d+\)|\.)?$/i;
const SECURITY = /\b(security|vulnerab\w+|CVE-\d+|GHSA|injection|xss|csrf|traversal|bypass)\b/i;
const GRAVE =
  /\b(crash\w*|panic\w*|deadlock|leak\w*|race|regression|corrupt\w*|data loss|outage|incident|hang\w*|hotfix)\b/i;
const TRAILER = /^\s*([\w-]+-by: .*|Change-Id: .*|-{3,}|\(cherry picked from .*)$/gim;

export const short = (commit: string): string => commit.slice(0, 7);

export function subjectOf(message: string): string {
  return message.split('\n', 1)[0]?.trim() ?? '';
}

/** Less the names in its trailers, which say nothing of the code. */
export function bodyOf(message: string): string {
  return message
    .split('\n')
    .slice(1)
    .join('\n')
    .replace(TRAILER, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

export function pullOf(message: string): number | undefined {
  const number = /\(#(\d{1,9})\)$/.exec(subjectOf(message))?.[1];
  return number === undefined ? undefined : Number(number);
}

export function headlineOf(message: string): string {
  return subjectOf(message)
    .replace(/ \(#\d+\)$/, '')
    .slice(0, 120)
    .toWellFormed();
}

export function revertClaim(message: string): RevertClaim | undefined {
  const body = bodyOf(message);
  const [, verb, rest = ''] = REVERT.exec(subjectOf(message).replace(/ \(#\d+\)$/, '')) ?? [];
  const own = verb === undefined ? (body.split(SQUASHED, 1)[0] ?? '') : body;
  const [id, pr] = [BY_GIT.exec(own)?.[1], BY_HOST.exec(own)?.[1]];
  if (verb === undefined && id === undefined && pr === undefined) return undefined;

  const subject = (/"(.*)"/.exec(rest)?.[1] ?? /^(?:\([^)]*\))?!?:(.*)/.exec(rest)?.[1])?.trim();
  const inner = subject === undefined ? undefined : revertClaim(subject);
  const mentioned =
    verb === undefined ? [] : (`${rest} ${body}`.match(/\b(?=[a-f]*\d)[0-9a-f]{7,64}\b/g) ?? []);
  const number = pr ?? [...(subject ?? rest).matchAll(/#(\d{1,9})\b/g)].at(-1)?.[1];
  return {
    ids: id === undefined ? mentioned.slice(0, 3) : [id],
    pr: number === undefined ? undefined : Number(number.slice(0, 9)),
    subject,
    relands: verb?.toLowerCase() === 'reapply' || inner?.relands === false,
  };
}

/** What a revert says beyond git's and the host's own words. */
export function reasonOf(message: string): string {
  const subject = subjectOf(message).replace(/ \(#\d+\)$/, '');
  const body = bodyOf(message)
    .replace(/This reverts commit [0-9a-f]+(, reversing\s+changes made to [0-9a-f]+)?\.?/g, '')
    .replace(/^(Reverts \S*#\d+\.?|\* Revert ".*)$/gm, '');
  const said = /^[^"]*revert\S* +".*"$/i.test(subject) ? body : `${subject}\n${body}`;
  return said.replace(/\s+/g, ' ').trim();
}

/** By its subject alone, since a body may close an issue for a feature as well. */
export function isFix(message: string): boolean {
  const subject = subjectOf(message);
  return (
    FIX.test(subject) &&
    ![OTHER_TYPE, COSMETIC, HOUSEKEEPING].some((other) => other.test(subject)) &&
    !revertClaim(message)
  );
}

export function isAboutSecurity(message: string): boolean {
  return SECURITY.test(subjectOf(message));
}

/** How much there is to learn from a fix. */
export function notability(message: string, hasTest: boolean): number {
  const signs = [hasTest, bodyOf(message).length > 80, /\b(fix|close|resolve)\w* #\d/i.test(message)];
  return (
    (isAboutSecurity(message) ? 3 : 0) +
    (GRAVE.test(subjectOf(message)) ? 2 : 0) +
    signs.filter(Boolean).length
  );
}
