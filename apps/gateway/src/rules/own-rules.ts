import type { ChangedFile, RuleFiles } from '@precedent/contracts';

/**
 * A patch names no base, so its rules are read from a tip that may hold the patch already. A rule with a line that
 * the patch adds to its file is left out, so that no change steers its own review.
 */
export function withoutOwnRules(found: RuleFiles, files: readonly ChangedFile[]): RuleFiles {
  const added = new Map(
    files.map(({ path, hunks }) => [
      path,
      hunks.flatMap(({ lines }) => lines.flatMap(({ kind, text }) => (kind === 'added' ? text.trim() : []))),
    ]),
  );
  const isOwn = ({ document, title, text }: RuleFiles['rules'][number]): boolean => {
    const said = [title.split(' › ').at(-1) ?? '', ...text.split('\n')].map((line) => line.trim());
    // In YAML and JSON, a rule's words are only a part of their line.
    return (added.get(document) ?? []).some((line) =>
      said.some((words) => /\p{L}.*\s/u.test(words) && line.includes(words)),
    );
  };
  const { own = [], kept = [] } = Object.groupBy(found.rules, (rule) => (isOwn(rule) ? 'own' : 'kept'));
  const leftOut = own.map(({ document, line }) => ({ document, line, reason: 'the patch itself adds it' }));
  return { ...found, rules: kept, leftOut: [...found.leftOut, ...leftOut] };
}
