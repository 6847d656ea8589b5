import { documentMatcher } from './document-paths.js';

test.each([
  ['CONTRIBUTING.md', true],
  ['.github/CONTRIBUTING', true],
  ['services/billing/AGENTS.md', true],
  ['docs/adr/0007-integer-cents.md', true],
  ['docs/python-style-guide.rst', true],
  ['docs/postmortems/2026-03-refunds.md', true],
  ['handbook/money.md', true],
  ['README.md', false],
  ['src/style.css', false],
  ['src/agents.ts', false],
  ['docs/adr/template.md', false],
  ['docs/adr/diagram.png', false],
  ['docs/incidents/breach.md', false],
  ['handbook/pay.md', false],
  ['vendor/lib/CONTRIBUTING.md', false],
])('%s is a document: %s', (path, expected) => {
  expect(
    documentMatcher({ ignore: ['docs/incidents/', 'handbook/pay.md'], documents: ['handbook/'] })(path),
  ).toBe(expected);
});
