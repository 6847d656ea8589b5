import {
  changedLinesIn,
  draft,
  eventually,
  finds,
  type ModelCall,
  type ScriptedModel,
  type TestRepository,
} from '@precedent/testing';
import { isDistilling, scholar, shownIn } from '../scholar.js';
import { isFinding, postedOn, summarised } from './team.js';

export const agentsMd = (word: string) => ({ 'AGENTS.md': `# Style\n\nDo not use \`${word}\`.\n` });
export const isMatchingRemarks = (call: ModelCall) => call.system.includes('"asksForChange"');

/** Objects to each word that a rule or a remark in its prompt forbids, and takes a remark for made if a finding names its word. */
export function stickler() {
  const wordIn = (text: string) => /Do not use `(\w+)`/.exec(text)?.[1];
  const learned = ['var', 'let', 'setInterval'].map((word) => [
    `\`${word}\``,
    { text: `Do not use \`${word}\`.` },
  ]);
  const learner = scholar({ lessons: Object.fromEntries(learned) });
  return (call: ModelCall) => {
    if (isMatchingRemarks(call)) {
      const shown = (tag: string) =>
        [...call.prompt.matchAll(new RegExp(`${tag}="(\\w+)".*\\n(.*)`, 'g'))].map(([, label, text]) => ({
          label,
          word: wordIn(text),
        }));
      const remarks = shown('remark').map(({ label, word }) => ({
        remark: label,
        asksForChange: word !== undefined,
        findings: shown('finding')
          .filter((finding) => finding.word === word)
          .map((finding) => finding.label),
      }));
      return { answer: { remarks } };
    }
    if (!isFinding(call)) return learner(call);
    const rules = shownIn(call);
    return finds(
      ...changedLinesIn(call.prompt).flatMap((line) => {
        const rule = rules.find(({ text }) => line.quote.split(/\W/).includes(wordIn(text)));
        if (!rule) return [];
        const words = {
          title: `Do not use \`${wordIn(rule.text)}\``,
          impact: 'The team has asked for this.',
          fix: 'Replace it.',
        };
        return draft({
          ...line,
          ...words,
          severity: 'minor',
          category: 'maintainability',
          convention: true,
          citations: [rule.label],
        });
      }),
    );
  };
}

/** For a repository that holds `agentsMd('var')`, and a server that has never seen it. */
export async function theBotLearnsUnasked(repository: TestRepository, model: ScriptedModel) {
  model.script = stickler();
  const first = await repository.open(
    { 'src/a.js': 'var tries = 0;\nsetInterval(poll, 1000);\n' },
    { by: 'outsider' },
  );
  const [obeyed] = (await summarised(first, '1 convention')).findings;
  expect(obeyed.body).toMatch(
    /^\*\*Convention: Do not use `var`[^]*Cites:\*\* \[.*AGENTS\.md.*]\(http.*AGENTS\.md.*#L\d/,
  );
  await eventually(async () =>
    expect((await postedOn(first)).replies).toMatchObject([{ body: expect.stringContaining('Spent: ') }]),
  );

  const remark = await first.comment('maintainer', 'Do not use `setInterval`: polls pile up.', {
    path: 'src/a.js',
    line: 2,
  });
  await first.merge();
  await eventually(() => expect(model.calls.filter(isDistilling).at(-1).prompt).toContain('polls pile up'));

  const edit = await repository.open(agentsMd('let'));
  await summarised(edit);
  await edit.merge();
  const later = await repository.open({ 'src/b.js': 'var a = 0;\nlet b = 0;\nsetInterval(ping, 50);\n' });
  const { findings } = await summarised(later, 'conventions');
  expect(findings.sort((a, b) => a.line - b.line)).toMatchObject([
    { line: 2, body: expect.stringContaining('AGENTS.md') },
    {
      line: 3,
      body: expect.stringMatching(new RegExp(`Cites:\\*\\* \\[maintainer: .*]\\(${first.url}.*${remark}\\)`)),
    },
  ]);
}
