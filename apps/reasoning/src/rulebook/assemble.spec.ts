import {
  NO_RULE_FILES,
  NO_RULES,
  RULEBOOK_TOKENS,
  type FileRule,
  type RuleGroup,
} from '@precedent/contracts';
import { joinRules } from './assemble.js';
import { roomForLessons } from './budget.js';

/** Each takes 100 tokens. */
function sections(count: number, document: string, group: RuleGroup, title = 'Other'): FileRule[] {
  return Array.from({ length: count }, (_, at) => {
    const id = `${document} ${title} ${at}`;
    return {
      id,
      document,
      group,
      line: at + 1,
      title,
      text: id.padEnd(320 - title.length),
      appliesTo: [],
    } as FileRule;
  });
}

function assemble(rules: FileRule[], lessons: number) {
  const stored = sections(Math.min(lessons, roomForLessons(rules) / 100), 'lessons', 'agents');
  return joinRules(
    { ...NO_RULE_FILES, rules },
    { ...NO_RULES, rules: stored, omitted: lessons - stored.length },
  );
}

test.each([
  [10, 10, 10, [10, 10, 10]],
  [10, 500, 10, [10, 100, 10]],
  [10, 500, 500, [10, 12, 98]],
  [500, 500, 500, [42, 12, 66]],
  [500, 5, 10, [105, 5, 10]],
])('%i sections of AGENTS.md, %i of a guide and %i lessons leave %j', (agents, guide, lessons, kept) => {
  const files = [...sections(guide, 'CONTRIBUTING.md', 'guide'), ...sections(agents, 'AGENTS.md', 'agents')];
  const { rules, omitted, tokens, notices } = assemble(files, lessons);
  const count = (name: string) => rules.filter(({ document }) => document === name).length;
  expect(['AGENTS.md', 'CONTRIBUTING.md', 'lessons'].map(count)).toEqual(kept);
  expect(tokens).toBeLessThanOrEqual(RULEBOOK_TOKENS);
  expect(omitted).toBe(agents + guide + lessons - rules.length);
  expect(notices).toEqual(
    omitted
      ? [expect.stringMatching(`^${omitted.toLocaleString('en')} rules did not fit .* 12,000 tokens`)]
      : [],
  );
});

test('a long file loses its end before a short one, an instruction or a section on style loses anything', () => {
  const wanted = [
    ...sections(3, 'web/AGENTS.md', 'agents'),
    ...sections(9, '.precedent.yml', 'instruction'),
    ...sections(4, 'CONTRIBUTING.md', 'guide', 'Coding style'),
  ];
  const long = [...sections(300, 'AGENTS.md', 'agents'), ...sections(300, 'CONTRIBUTING.md', 'guide')];
  const ids = assemble([...long, ...wanted], 500).rules.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(wanted.map(({ id }) => id)));
  expect(assemble([...wanted, ...long], 500).rules.map(({ document }) => document)).toEqual(
    ids.map((id) => id.split(' ')[0]),
  );
});
