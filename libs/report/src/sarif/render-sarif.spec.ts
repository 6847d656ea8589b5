import { expect, it } from '@jest/globals';
import { aFinding, aFullReview, aReview, messageSecret } from '../../test/reviews.js';
import { renderSarif } from './render-sarif.js';

const runOf = (review) => JSON.parse(renderSarif(review)).runs[0];
const resultOf = (overrides) => runOf(aReview({ findings: [aFinding(overrides)] })).results[0];
const artifactLocation = { uri: 'src/cart.ts', uriBaseId: '%SRCROOT%' };

it('gives each finding a declared rule, a level and its id as a fingerprint', () => {
  const { tool, results } = runOf(aFullReview());
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(['precedent/secret', 'precedent/correctness']);
  expect(
    results.map(({ ruleId, level, partialFingerprints }) => [ruleId, level, partialFingerprints]),
  ).toEqual([
    ['precedent/secret', 'error', { 'precedentFindingId/v1': '77b0e5a1c9f3' }],
    ['precedent/correctness', 'warning', { 'precedentFindingId/v1': '3f9a1c07d2e4' }],
    ['precedent/correctness', 'note', { 'precedentFindingId/v1': 'c41d88e20b6a' }],
  ]);
});

it('turns a suggestion into a fix of the same lines', () => {
  const { locations, fixes } = resultOf({ endLine: 11, suggestion: '\tif (a) {\n\t}' });
  const region = { startLine: 10, endLine: 11 };
  expect(locations).toEqual([{ physicalLocation: { artifactLocation, region } }]);
  expect(fixes[0].artifactChanges).toEqual([
    {
      artifactLocation,
      replacements: [{ deletedRegion: region, insertedContent: { text: '\tif (a) {\n\t}' } }],
    },
  ]);
});

it('deletes the line break with the lines', () => {
  expect(resultOf({ suggestion: '' }).fixes[0].artifactChanges[0].replacements).toEqual([
    { deletedRegion: { startLine: 10, startColumn: 1, endLine: 11, endColumn: 1 } },
  ]);
});

it('points at no line at head for a finding on removed code', () => {
  const { locations, fixes, message } = resultOf({ side: 'old', suggestion: 'keep();' });
  expect(locations).toEqual([{ physicalLocation: { artifactLocation } }]);
  expect(fixes).toBeUndefined();
  expect(message.text).toContain('(line 10 before the change)');
});

it('places a secret in a commit message in no file', () => {
  expect(resultOf(messageSecret).locations).toEqual([
    {
      physicalLocation: { artifactLocation: { ...artifactLocation, uri: '.' } },
      logicalLocations: [{ name: 'commit message' }],
    },
  ]);
});

it('encodes a path as a relative URI', () => {
  const [{ physicalLocation }] = resultOf({ path: 'c:/my docs/é#1?100%.ts' }).locations;
  expect(physicalLocation.artifactLocation.uri).toBe('c%3A/my%20docs/%C3%A9%231%3F100%25.ts');
});

it('keeps braces and links in a message as text', () => {
  const { message } = resultOf({ title: 'Use {0} in [docs](1)' });
  expect(message.text).toContain('Use {{0}} in \\[docs\\](1)');
  expect(message.markdown).toContain('Use {{0}} in \\[docs\\](1)');
});

it('escapes hidden characters in the JSON without changing the code', () => {
  const suggestion = 'say("\x9b\u202e\u{e0041}")';
  const sarif = renderSarif(aReview({ findings: [aFinding({ suggestion })] }));
  expect(sarif).toMatch(/^[\n -~]+$/);
  expect(
    JSON.parse(sarif).runs[0].results[0].fixes[0].artifactChanges[0].replacements[0].insertedContent.text,
  ).toBe(suggestion);
});

it.each([
  ['complete', true, []],
  ['partial', false, []],
  ['failed', false, undefined],
] as const)('marks an empty %s review successful: %s', (status, successful, results) => {
  const run = runOf(aReview({ status }));
  const [{ executionSuccessful, toolExecutionNotifications }] = run.invocations;
  expect(executionSuccessful).toBe(successful);
  expect(toolExecutionNotifications.map(({ level }) => level)).toEqual(successful ? [] : ['error']);
  expect(run.results).toEqual(results);
});

it('notifies of everything that is not a finding', () => {
  const [{ toolExecutionNotifications }] = runOf({ ...aFullReview(), model: null }).invocations;
  expect(toolExecutionNotifications.map(({ level, message }) => `${level}: ${message.text}`)).toEqual([
    'error: This review is partial. What it left out may hold more problems.',
    'error: The budget ran out with 1 file left.',
    'warning: No model read the code.',
    'note: Not reviewed: lock file',
    'error: Not reviewed: the budget ran out',
    'note: Memory was searched by keyword only.',
    'note: Question for the author: Is a price in cents or in whole units?',
    'note: Withheld by memory: Prices should be decimals (src/cart.ts:11). The team rejected this: prices are whole cents.',
  ]);
});
