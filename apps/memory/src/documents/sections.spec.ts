import { sectionsOf } from './sections.js';

test('a section is titled by the headings above it, and a comment in code is no heading', () => {
  const text =
    '---\nid: 7\n---\nIntro.\n\n# Guide\n\n## Money\n\nUse cents.\n\n```sh\n# total\n```\n\nTests\n-----\n\n<!-- hidden -->\nRun them.\n';
  expect(sectionsOf('docs/STYLE.md', text)).toEqual([
    { title: 'STYLE.md', text: 'Intro.' },
    { title: 'STYLE.md › Guide › Money', text: 'Use cents.\n\n```sh\n# total\n```' },
    { title: 'STYLE.md › Guide › Tests', text: 'Run them.' },
  ]);
});

test('a long list is cut between its items, and loses none', () => {
  const items = Array.from({ length: 100 }, (_, n) => `- Rule ${n} holds everywhere, for a good reason.`);
  const sections = sectionsOf('AGENTS.md', items.join('\n'));
  expect(sections.length).toBeGreaterThan(2);
  expect(sections.flatMap(({ text }) => text.split('\n'))).toEqual(items);
});

test.each([
  ['Status: Superseded by ADR 9', 0],
  ['## Status\n\nDeprecated', 0],
  ['---\nstatus: "proposed"\n---', 0],
  ['* **Status:** rejected', 0],
  ['| Status | Superseded by 3 |', 0],
  ['## Status\n\nAccepted\n\nSuperseded by [5](5.md)', 0],
  ['Status: Accepted. It replaces a rejected draft.', 2],
])('an ADR that begins %j has %i sections', (status, count) => {
  expect(sectionsOf('adr/7.md', `${status}\n\n# Decision\n\nUse cents.`)).toHaveLength(count);
});

test('only an ADR has a status', () => {
  expect(sectionsOf('AGENTS.md', '- status: draft while CI is red')).toHaveLength(1);
});
